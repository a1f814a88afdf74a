"""Seating a round, and taking in its results."""

from collections import defaultdict
from random import SystemRandom

from django.utils import timezone

from games.casual import stand_up
from games.models import Table
from games.opening import open_table
from tournaments.formats import swiss
from tournaments.models import Match, Placing, Round, Tournament
from tournaments.standings import standings


def seat_round(tournament: Tournament, number: int) -> None:
    rng = SystemRandom()
    playing = set(tournament.still_playing().values_list("pk", flat=True))
    rows = [row for row in standings(tournament) if row.entry.pk in playing]
    rows.sort(key=lambda row: (row.place, rng.random()))
    entries = {row.entry.pk: row.entry for row in rows}

    earlier: dict[int, list[int]] = defaultdict(list)
    placings = Placing.objects.filter(round__tournament=tournament)
    for match_id, entry_id in placings.values_list("match", "entry"):
        earlier[match_id].append(entry_id)

    stand_up([entry.player for entry in entries.values()])
    round_ = tournament.rounds.create(number=number)
    seating = swiss.seat_round(list(entries), earlier.values(), tournament.table_size, rng)
    for match_number, entry_ids in enumerate(seating, start=1):
        policy = Table(ante=tournament.ante, rotations=tournament.rotations, **tournament.pace())
        table = open_table(policy, [entries[pk].player for pk in entry_ids], tournament.stack)
        match = round_.matches.create(number=match_number, table=table)
        Placing.objects.bulk_create(
            Placing(match=match, round=round_, entry_id=entry_id, chair=chair)
            for chair, entry_id in enumerate(entry_ids)
        )


def collect_results(round_: Round) -> bool:
    """Copy the results of tables that have closed. Returns whether there were any."""
    matches = list(round_.matches.filter(finished_at=None, table__closed_at__isnull=False))
    for match in matches:
        _collect(match)
    return bool(matches)


def _collect(match: Match) -> None:
    assert match.table is not None
    seats = {seat.chair: seat for seat in match.table.seats.filter(place__isnull=False)}
    placings = list(match.placings.all())
    for placing in placings:
        seat = seats[placing.chair]
        placing.place, placing.stack = seat.place, seat.final_stack
        placing.absent = seat.was_absent
    Placing.objects.bulk_update(placings, ["place", "stack", "absent"])
    match.finished_at = timezone.now()
    match.save(update_fields=["finished_at"])
