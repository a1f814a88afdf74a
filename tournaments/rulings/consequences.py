"""What a ruling does to a tournament that is still being played."""

from django.utils import timezone

from games.engine.changes import changing
from games.lifecycle.closing import close
from tournaments.formats.state import TournamentState
from tournaments.models import Entry, Match, Tournament
from tournaments.results.snapshots import Snapshot
from tournaments.rulings.overlay import MatchKey


def follow(
    tournament: Tournament, where: MatchKey | None, before: Snapshot, after: Snapshot
) -> None:
    """`where` is the table ruled on, if any. The caller saves the tournament."""
    if where is None:
        return
    was, now = _last_seen_absent(before.state), _last_seen_absent(after.state)
    Entry.objects.filter(pk__in=was - now).update(is_away=False)
    Entry.objects.filter(pk__in=now - was).update(is_away=True)
    if drops_shootout(where, before, after):
        _drop_shootout(tournament, where)


def drops_shootout(where: MatchKey, before: Snapshot, after: Snapshot) -> bool:
    return after.match_state(where).is_finished and not before.match_state(where).is_finished


def _last_seen_absent(state: TournamentState) -> set[int]:
    latest = {r.player: r.absent for match_state in state.matches for r in match_state.results}
    return {player for player, absent in latest.items() if absent and player is not None}


def _drop_shootout(tournament: Tournament, where: MatchKey) -> None:
    """The tie that it was to settle is gone. It is stored as level, in case the tie comes back."""
    in_round = Match.objects.filter(round__tournament=tournament, round__number=where.round)
    match = in_round.get(number=where.number, is_shootout=True)
    tournament.due_at = timezone.now()
    if match.table_id:
        with changing(match.table_id) as live:
            if live.table.closed_at:  # it was played out just in time, and will be collected
                return
            close(live)
    match.placings.update(place=1)
    match.is_walkover, match.finished_at = True, timezone.now()
    match.save()
