from django.urls import path

from games import consumers, views

urlpatterns = [
    path("tables/<slug:code>/", views.table, name="table"),
]

socket_patterns = [
    path("ws/tables/<slug:code>/", consumers.TableConsumer.as_asgi()),
    path("ws/me/", consumers.CallConsumer.as_asgi()),
]
