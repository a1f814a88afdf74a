from django.urls import path

from games import consumers, views
from games.chat_room import TableChatConsumer
from games.replays import views as replay_views

urlpatterns = [
    path("practice/", views.start_practice, name="practice"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/<slug:code>/", views.table, name="table"),
    path("tables/<slug:code>/hands/", replay_views.hands, name="hands"),
    path("tables/<slug:code>/hands/<int:number>/", replay_views.replay, name="replay"),
    path("tables/<slug:code>/hands/<int:number>/record/", replay_views.record, name="hand_record"),
]

socket_patterns = [
    consumers.TableConsumer.as_route("ws/tables/<slug:code>/"),
    TableChatConsumer.as_route("ws/tables/<slug:address>/chat/"),
    consumers.MemberConsumer.as_route("ws/me/"),
]
