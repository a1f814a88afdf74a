"""Taking in results: of live tables that have closed, and of scorecards that are confirmed."""

from collections import defaultdict

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import chance
from games.models import Seat
from realtime import prepared
from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.event import Meeting, Result, Seating
from tournaments.models import Entry, Match, Placing, Round, Tournament
from tournaments.rounds import drawing


def collect(tournament: Tournament, round_: Round) -> bool:
    """Returns whether there were any."""
    matches = (_confirmed if tournament.is_in_person else _closed)(round_.pk)
    for match in matches:
        placings = _placings(match.pk)
        fill_in(tournament, match, placings)
        prepared.update(placings, "place", "absent", "chips", "tricks", "hands_won", "deals")
        match.finished_at = timezone.now()
        prepared.update([match], "finished_at")
        if not match.is_shootout:
            _mark_away(match, placings)
            _play_off_any_tie(tournament, round_, match, placings)
    return bool(matches)


@prepared.Query
def _closed(round_id: int) -> QuerySet[Match]:
    return _uncollected(round_id, Q(table__closed_at__isnull=False))


@prepared.Query
def _confirmed(round_id: int) -> QuerySet[Match]:
    return _uncollected(round_id, Q(scorecards__confirmed_by__isnull=False))


def _uncollected(round_id: int, is_over: Q) -> QuerySet[Match]:
    matches = Match.objects.filter(is_over, round=round_id, finished_at=None)
    return matches.select_related("table").order_by("pk")


@prepared.Query
def _placings(match_id: int) -> QuerySet[Placing]:
    return Placing.objects.filter(match=match_id)


@prepared.Query
def _seats(table_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=table_id).order_by("pk")


def fill_in(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    """Copy a match's result into its placings, without saving them."""
    if tournament.is_in_person:
        _from_scorecard(tournament, match, placings)
    else:
        _from_table(tournament, match, placings)


def _from_scorecard(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    figures = match.scorecards.get(confirmed_by__isnull=False).figures
    by_chair = figures.results(tournament.stack)
    for placing in placings:
        for column, value in by_chair[placing.chair].items():
            setattr(placing, column, value)


def _from_table(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    table = match.table
    assert table is not None
    # A chair that went to a substitute has several seats: the first is the entrant's own.
    everybody = {seat.pk: seat for seat in _seats(table.pk)}
    seats = {seat.chair: seat for seat in everybody.values() if seat.place}
    own = {seat.chair: seat for seat in everybody.values() if not seat.is_substitute}
    deals: dict[int, list[int]] = defaultdict(list)
    for hand in table.hands.order_by("number") if table.reset_stack else ():
        for seat_id, net in hand.nets().items():
            deals[everybody[seat_id].chair].append(net)
    for placing in placings:
        seat = seats[placing.chair]
        placing.place, placing.absent = seat.place, seat.was_absent
        placing.chips, placing.tricks = seat.finish().stack - tournament.stack, seat.finish().tricks
        placing.hands_won, placing.deals = own[seat.chair].hands_won, deals.get(seat.chair)


def _mark_away(match: Match, placings: list[Placing]) -> None:
    if absent := [placing.entry_id for placing in placings if placing.absent]:
        # These were marked as they were replaced, and may since have said that they are back.
        replaced = Seat.objects.filter(table=match.table_id, replaced_by__isnull=False)
        entries = Entry.objects.filter(pk__in=absent).exclude(player__in=replaced.values("player"))
        entries.update(is_away=True)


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
