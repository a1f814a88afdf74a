"""Chat set-ups for a running server."""

from accounts.models import Member
from chat import talking
from games.chat_room import TableHost
from games.closing import call_off
from games.models import Table
from tests.support import club, scenes


def watched_table(players, spectators):
    table = scenes.table(players)
    return table | {"sessions": table["sessions"] | scenes.sessions(spectators)}


def event(names):
    keys = scenes.sessions(names)
    tournament = club.tournament_of(Member.objects.filter(username__in=names))
    return {"path": tournament.get_absolute_url(), "sessions": keys}


def say_unannounced(name, text):
    """This process cannot reach the server's sockets, so the push is lost."""
    author = Member.objects.get(username=name).player_id
    talking.say(TableHost(), Table.objects.get().pk, author, text, text)


def close_table():
    call_off(Table.objects.get().pk)
