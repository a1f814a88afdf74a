"""Chat set-ups for a running server."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from chat import messages
from games.chat_room import TableRoomPolicy
from games.engine import deadlines
from games.lifecycle.closing import close_now
from games.models import Table
from tests.scenes import club_scenes
from tests.support import club


def watched_table(players, spectators):
    table = club_scenes.table(players)
    return table | {"sessions": table["sessions"] | club_scenes.sessions(spectators)}


@transaction.atomic  # or the running server's sweep could deal first
def casual_game(players, spectators):
    """A casual table with free chairs, in its first hand."""
    table = club_scenes.casual_table(players, spectators)
    club.alter(Table.objects.all(), due_at=timezone.now())
    deadlines.meet_deadline(Table.objects.get().pk)
    return table


def event(names):
    keys = club_scenes.sessions(names)
    tournament = club.tournament_of(Member.objects.filter(username__in=names))
    return {"path": tournament.get_absolute_url(), "sessions": keys}


def say_unannounced(name, text):
    """This process cannot reach the server's sockets, so the push is lost."""
    author = Member.objects.get(username=name).player_id
    messages.say(TableRoomPolicy(), Table.objects.get().pk, author, text, text)


def close_table():
    close_now(Table.objects.get().pk)
