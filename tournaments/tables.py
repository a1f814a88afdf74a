"""The live tables of a round."""

import time
from functools import partial

from django.db.models import Prefetch, QuerySet

from games import lockstep
from games.casual import stand_up
from games.models import Table
from games.opening import open_tables
from realtime import writer
from tournaments.changes import locked, save_and_announce
from tournaments.models import Match, Placing, Round, Tournament

AT_A_TIME = 20
BREATH_SECONDS = 0.005
"""For the sweep and for pages, which take SQLite's lock for themselves."""


def open_waiting(tournament_id: int) -> None:
    """Give a table to each match that has none, in transactions too short to hold up a move."""
    is_more = _without_a_table(tournament_id).exists()
    while is_more:
        if is_more := writer.in_turn(partial(_open_a_batch, tournament_id)):
            time.sleep(BREATH_SECONDS)


def _open_a_batch(tournament_id: int) -> bool:
    """Returns whether any are left."""
    with locked(tournament_id) as tournament:
        _open_some(tournament)
        if _without_a_table(tournament_id).exists():
            return True
        save_and_announce(tournament)
        return False


def keep_in_step(round_: Round) -> None:
    if round_.commitment_id:
        tables = list(round_.matches.values_list("table", flat=True))
        if None not in tables:
            lockstep.go_on_together(tables)


def _without_a_table(tournament_id: int) -> QuerySet[Match]:
    in_play = Match.objects.filter(
        finished_at=None, round__tournament__ended_at=None, round__tournament__paused_at=None
    )
    in_play = in_play.filter(round__tournament__is_in_person=False)
    return in_play.filter(round__tournament=tournament_id, table=None)


def _open_some(tournament: Tournament) -> None:
    placings = Prefetch("placings", Placing.objects.select_related("player"))
    waiting = _without_a_table(tournament.pk).select_related("round").prefetch_related(placings)
    matches = list(waiting.order_by("pk")[:AT_A_TIME])
    if not matches:  # another worker was quicker
        return
    seatings = [
        (_policy(tournament, match), [placing.player for placing in match.placings.all()])
        for match in matches
    ]
    stand_up([player for _, players in seatings for player in players])
    open_tables(seatings, tournament.stack)
    for match, (table, _) in zip(matches, seatings, strict=True):
        match.table = table
    Match.objects.bulk_update(matches, ["table"])


def _policy(tournament: Tournament, match: Match) -> Table:
    table = Table(ante=tournament.ante, rotations=tournament.rotations, **tournament.pace())
    table.bars_programs = not tournament.programs_allowed
    if match.is_shootout:
        table.rotations, table.plays_extra_hands = 1, False
    if shared := match.round.commitment_id:
        table.commitment_id, table.keeps_in_step, table.shown_up_to = shared, True, 0
        table.reset_stack, table.plays_extra_hands = tournament.stack, False
    return table
