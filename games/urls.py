from django.urls import path

from games import consumers, views

urlpatterns = [
    path("practice/", views.start_practice, name="practice"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/<slug:code>/", views.table, name="table"),
]

socket_patterns = [
    consumers.TableConsumer.at("ws/tables/<slug:code>/"),
    consumers.CallConsumer.at("ws/me/"),
]
