"""Taking in the results of tables that have closed."""

from collections import defaultdict

from django.utils import timezone

from games import chance
from tournaments import drawing
from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.event import Meeting, Result, Seating
from tournaments.models import Entry, Match, Placing, Round, Tournament


def collect(tournament: Tournament, round_: Round) -> bool:
    """Returns whether there were any."""
    closed = round_.matches.filter(finished_at=None, table__closed_at__isnull=False)
    matches = list(closed.select_related("table").order_by("pk"))
    for match in matches:
        placings = list(match.placings.all())
        fill_in(tournament, match, placings)
        Placing.objects.bulk_update(placings, ["place", "absent", "chips", "hands_won", "deals"])
        match.finished_at = timezone.now()
        match.save(update_fields=["finished_at"])
        if not match.is_shootout:
            absent = [placing.entry_id for placing in placings if placing.absent]
            Entry.objects.filter(pk__in=absent).update(is_away=True)
            _play_off_any_tie(tournament, round_, match, placings)
    return bool(matches)


def fill_in(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    """Copy a closed table's result into its placings, without saving them."""
    table = match.table
    assert table is not None
    seats = {seat.chair: seat for seat in table.seats.filter(place__isnull=False)}
    deals: dict[int, list[int]] = defaultdict(list)
    for hand in table.hands.order_by("number") if table.reset_stack else ():
        for seat_id, net in hand.nets().items():
            deals[seat_id].append(net)
    for placing in placings:
        seat = seats[placing.chair]
        placing.place, placing.absent = seat.place, seat.was_absent
        placing.chips = seat.finish().stack - tournament.stack
        placing.hands_won, placing.deals = seat.hands_won, deals.get(seat.pk)


def _play_off_any_tie(
    tournament: Tournament, round_: Round, match: Match, placings: list[Placing]
) -> None:
    results = [Result(each.entry_id, each.place or 0, each.absent) for each in placings]
    tied = tied_at_the_cut(Meeting(round_.number, match.number, results, advancing=match.advancing))
    if not tied:
        return
    staying = dict(tournament.still_playing().filter(pk__in=tied).values_list("pk", "player"))
    chairs = sorted(staying)
    chance.source().shuffle(chairs)
    if chairs:  # one who is left alone has it as a walkover
        drawing.add_matches(round_, [Seating(match.number, chairs, 1)], staying, is_shootout=True)
