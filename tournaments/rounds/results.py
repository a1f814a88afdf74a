"""Taking in results: of live tables that have closed, and of scorecards that are confirmed."""

from collections import defaultdict
from operator import attrgetter

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import chance
from realtime import bulk
from tournaments.formats.brackets.ties import tied_at_the_cut
from tournaments.formats.event import Meeting, Result, Seating
from tournaments.models import Entry, Match, Placing, Round, Tournament
from tournaments.rounds import drawing

AT_A_TIME = 40


def collect(tournament: Tournament, round_: Round) -> int:
    """Returns how many it took in. With `AT_A_TIME` of them, more may be waiting."""
    if tournament.is_in_person:
        is_over = Q(scorecards__confirmed_by__isnull=False)
    else:
        is_over = Q(table__closed_at__isnull=False)
    waiting = with_sources(tournament, round_.matches.filter(is_over, finished_at=None))
    matches, now = list(waiting.order_by("pk")[:AT_A_TIME]), timezone.now()
    for match in matches:
        fill_in(tournament, match, list(match.placings.all()))
        match.finished_at = now
    placings = [placing for match in matches for placing in match.placings.all()]
    bulk.update(placings, "place", "absent", "chips", "tricks", "hands_won", "deals")
    bulk.update(matches, "finished_at")
    played = [match for match in matches if not match.is_shootout]
    _mark_away(played)
    for match in played:
        _play_off_any_tie(tournament, round_, match, list(match.placings.all()))
    return len(matches)


def with_sources(tournament: Tournament, matches: QuerySet[Match]) -> QuerySet[Match]:
    """With their placings, and all that `fill_in` reads."""
    if tournament.is_in_person:
        return matches.prefetch_related("placings", "scorecards")
    hands = ["table__hands"] if tournament.system.shares_deals else []
    return matches.select_related("table").prefetch_related("placings", "table__seats", *hands)


def fill_in(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    """Copy a match's result into its placings, without saving them."""
    if tournament.is_in_person:
        _from_scorecard(tournament, match, placings)
    else:
        _from_table(tournament, match, placings)


def _from_scorecard(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    [figures] = [card.figures for card in match.scorecards.all() if card.confirmed_by_id]
    by_chair = figures.results(tournament.stack)
    for placing in placings:
        for column, value in by_chair[placing.chair].items():
            setattr(placing, column, value)


def _from_table(tournament: Tournament, match: Match, placings: list[Placing]) -> None:
    table = match.table
    assert table is not None
    # A chair that went to a substitute has several seats: the first is the entrant's own.
    everybody = {seat.pk: seat for seat in sorted(table.seats.all(), key=attrgetter("pk"))}
    seats = {seat.chair: seat for seat in everybody.values() if seat.place}
    own = {seat.chair: seat for seat in everybody.values() if not seat.is_substitute}
    deals: dict[int, list[int]] = defaultdict(list)
    for hand in sorted(table.hands.all(), key=attrgetter("number")) if table.reset_stack else ():
        for seat_id, net in hand.nets().items():
            deals[everybody[seat_id].chair].append(net)
    for placing in placings:
        seat = seats[placing.chair]
        placing.place, placing.absent = seat.place, seat.was_absent
        placing.chips, placing.tricks = seat.finish().stack - tournament.stack, seat.finish().tricks
        placing.hands_won, placing.deals = own[seat.chair].hands_won, deals.get(seat.chair)


def _mark_away(matches: list[Match]) -> None:
    absent = []
    for match in matches:
        # These were marked as they were replaced, and may since have said that they are back.
        seats = match.table.seats.all() if match.table else []
        replaced = {seat.player_id for seat in seats if seat.replaced_by_id}
        placings = match.placings.all()
        absent += [p.entry_id for p in placings if p.absent and p.player_id not in replaced]
    Entry.objects.filter(pk__in=absent).update(is_away=True)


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
