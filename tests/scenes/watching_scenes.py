"""Set-ups for watching. `Server.stage` calls these beside a running server."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.engine import deadlines
from games.models import Table
from tests.scenes import club_scenes
from tests.support import club
from tournaments.models import Tournament
from tournaments.rounds import progress


def event(names, **settings):
    """A tournament that has not begun, and sessions for its players."""
    keys = club_scenes.sessions(names)
    people = Member.objects.filter(username__in=names)
    cup = club.tournament_of(people, **{"turn_seconds": 600, "break_seconds": 0} | settings)
    return {"path": cup.get_absolute_url(), "sessions": keys}


@transaction.atomic
def begin():
    """Start the latest tournament and deal. Returns its tables' codes, in order."""
    cup = Tournament.objects.latest("pk")
    Tournament.objects.filter(pk=cup.pk).update(starts_at=timezone.now())
    progress.advance(cup.pk)
    tables = sorted(club.open_tables(cup), key=lambda table: table.pk)
    for table in tables:
        deadlines.meet_deadline(table.pk)
    return [table.code for table in tables]


@transaction.atomic
def move(code):
    """A move whose push is lost, as this process cannot reach the server's sockets."""
    return club.play(Table.objects.get(code=code))


@transaction.atomic
def finish(codes):
    for table in Table.objects.filter(code__in=codes):
        while not (live := club.look(table)).table.closed_at:
            if live.to_move:
                club.play(table)
            else:
                club.alter(Table.objects.filter(pk=table.pk), due_at=timezone.now())
                deadlines.meet_deadline(table.pk)
    progress.advance(Tournament.objects.latest("pk").pk)
