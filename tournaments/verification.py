"""Checks each prize pool against its entries."""

from collections.abc import Iterator

from django.db.models import Sum

from tournaments.models import Tournament


def problems() -> Iterator[str]:
    tournaments = Tournament.objects.select_related("pool").annotate(
        paid=Sum("entries__paid", default=0), prizes=Sum("entries__prize", default=0)
    )
    for tournament in tournaments.iterator():
        held, due = tournament.pool.balance, 0 if tournament.ended_at else tournament.paid
        if held != due:
            yield f"the pool of tournament {tournament.pk} holds {held}, and should hold {due}"
        finished = tournament.status == Tournament.Status.FINISHED
        if tournament.prizes != finished * (tournament.paid + tournament.added_prize):
            yield f"the prizes of tournament {tournament.pk} do not add up to its pool"
