"""Every kind of chat room. They belong to several apps."""

from games.chat_room import TableChatConsumer
from tournaments.chat_room import TournamentChatConsumer

HOSTS = {each.host.kind: each.host for each in (TableChatConsumer, TournamentChatConsumer)}
