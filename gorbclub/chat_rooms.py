"""Every kind of chat room. They belong to several apps."""

from games.chat_room import TABLE_HOST
from tournaments.chat_room import TOURNAMENT_HOST

HOSTS = {each.kind: each for each in (TABLE_HOST, TOURNAMENT_HOST)}
