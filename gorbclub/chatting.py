"""Chat's doors. They are here because its rooms belong to several apps."""

from games.chat_room import TableChatConsumer
from tournaments.chat_room import EventChatConsumer

HOSTS = {each.host.kind: each.host for each in (TableChatConsumer, EventChatConsumer)}

socket_patterns = [
    TableChatConsumer.at("ws/tables/<slug:address>/chat/"),
    EventChatConsumer.at("ws/tournaments/<int:address>/chat/"),
]
