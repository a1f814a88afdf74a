"""Forgetting what nobody needs any more. The ledger, and members' hands, are kept for good."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Max, ProtectedError, Q, QuerySet
from django.utils import timezone

from accounts.models import Handover, Notice, Player
from accounts.visitors import GUEST_KEY
from chat import retention
from chat.models import Line, Report
from core.db.batches import with_pauses
from games.models import Commitment, Contribution, Hand, Seat, Table
from gorbclub.models import IdempotencyKey

KEPT = timedelta(days=180)
"""Notices and chat."""
KEYS_KEPT = timedelta(days=1)
BATCH = 200
"""Rows to a transaction, so that no move waits long for SQLite's write lock."""


def tidy_up() -> None:
    now = timezone.now()
    for expired in _batches(Session.objects.filter(expire_date__lt=now)):
        expired.delete()
    # No device that a sign-in link signed out so long ago is left to undo it.
    Handover.objects.filter(at__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE)).delete()
    for old in _batches(Notice.objects.filter(at__lt=now - KEPT, due_at=None)):
        old.delete()
    for spent in _batches(IdempotencyKey.objects.filter(made_at__lt=now - KEYS_KEPT)):
        spent.delete()
    stale = Line.objects.filter(said_at__lt=now - KEPT)
    for lines in _batches(stale.exclude(reports__status=Report.Status.OPEN)):
        retention.delete_lines(lines)
    for guest in with_pauses(_guests_long_gone()):
        with suppress(ProtectedError):  # something that the club keeps has their name on it
            _forget_guest(guest)


def _batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    for ids in with_pauses(iter(lambda: list(rows.values_list("pk", flat=True)[:BATCH]), [])):
        yield rows.filter(pk__in=ids)


def _guests_long_gone() -> list[Player]:
    """A guest is known only by a session, so one who has none can never come back."""
    since = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guests = Player.objects.filter(kind=Player.Kind.GUEST)
    # A guest has no date of their own, but ids are given in order.
    latest = guests.filter(seats__taken_at__lt=since).aggregate(id=Max("pk"))["id"]
    if latest is None:
        return []
    # SQLite counts on from the highest id when an upgrade rebuilds a table, and the ledger's keys
    # hold the ids of tables and seats. So the last of each stays.
    last = Q(table=Table.objects.latest("pk")) | Q(pk=Seat.objects.latest("pk").pk)
    in_use = Seat.objects.filter(Q(taken_at__gte=since) | Q(table__closed_at=None) | last)
    known = {session.get_decoded().get(GUEST_KEY) for session in Session.objects.iterator()}
    gone = guests.filter(pk__lte=latest).exclude(pk__in=in_use.values("player"))
    return [guest for guest in gone if guest.pk not in known]


@transaction.atomic
def _forget_guest(guest: Player) -> None:
    """With their games against bots. The postings stay, and their empty accounts lose an owner."""
    tables = list(guest.seats.values_list("table", flat=True))
    others = Seat.objects.filter(table__in=tables).exclude(player=guest)
    only_practice = not guest.seats.exclude(table__kind=Table.Kind.PRACTICE).exists()
    if only_practice and not others.exclude(player__kind=Player.Kind.BOT).exists():
        hands = Hand.objects.filter(table__in=tables)
        commitments = [
            *hands.values_list("commitment", flat=True),
            *Table.objects.filter(pk__in=tables).values_list("commitment", flat=True),
        ]
        hands.delete()
        Seat.objects.filter(table__in=tables).delete()
        Table.objects.filter(pk__in=tables).delete()
        Contribution.objects.filter(player=guest).delete()
        Commitment.objects.filter(pk__in=commitments).delete()
        guest.delete()
