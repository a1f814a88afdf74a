"""Ensures that after a restore no table deals or plays cards that its players may have seen."""

from collections import defaultdict
from collections.abc import Callable

from django.db.models import Max
from django.utils import timezone

from games.engine import hands
from games.engine.changes import changing
from games.fairness import commitments
from games.models import Commitment, Contribution, Hand, Table
from games.models.tables import Restore
from tournaments.models import BulkAction, Round
from tournaments.rounds import bulk_actions


def finish_dealing() -> set[int]:
    """Finish any deal that the backup caught halfway through a duplicate round's tables.

    Return the ids of the hands that were dealt.
    """
    last = Hand.objects.aggregate(pk=Max("pk", default=0))["pk"]
    dealing = BulkAction.objects.filter(kind=BulkAction.Kind.NEXT_DEAL)
    for tournament_id in list(dealing.values_list("tournament", flat=True)):
        bulk_actions.carry_out(tournament_id)
    return set(Hand.objects.filter(pk__gt=last).values_list("pk", flat=True))


def call_off_hands(has_gone_on: Callable[[Hand], bool]) -> int:
    """Call off the hands that have gone on since the backup, and return how many.

    A duplicate deal is called off at all of its tables, or at none.
    """
    together: defaultdict[object, list[Hand]] = defaultdict(list)
    for table in Table.objects.filter(closed_at=None).order_by("pk"):
        hand = table.hands.order_by("number").last()
        if hand and not hand.is_called_off:
            together[table.commitment_id if table.keeps_in_step else table.pk].append(hand)
    called_off = 0
    for deal in together.values():
        if any(not hand.finished_at and has_gone_on(hand) for hand in deal):
            for hand in deal:
                with changing(hand.table_id) as live:
                    hands.call_off(live)
                called_off += 1
    return called_off


def reseed(lost_version: int) -> int:
    """Give every coming deal a fresh seed, and return the number of tables.

    Each table's version also passes `lost_version`, because a page ignores a view that is older
    than one it has shown.
    """
    of_rounds: dict[str | None, str] = {}
    for round_ in Round.ever_drawn.filter(finished_at=None).exclude(commitment=None):
        fresh = of_rounds[round_.commitment_id] = commitments.create_for_round().pk
        Round.ever_drawn.filter(pk=round_.pk).update(commitment=fresh)
    now = timezone.now().isoformat()
    open_tables = list(Table.objects.filter(closed_at=None).values_list("pk", flat=True))
    for table_id in open_tables:
        with changing(table_id) as live:
            table, former = live.table, live.table.commitment_id
            table.version, live.changed = max(table.version, lost_version), True
            if former:
                table.restores = [*table.restores, list(Restore(now, live.hand_number, former))]
                table.commitment_id = of_rounds.get(former, former)
                commitments.commit(table)
        if former and not table.keeps_in_step:  # nothing was dealt from it
            Contribution.objects.filter(commitment=former).delete()
            Commitment.objects.filter(pk=former).delete()
    return len(open_tables)
