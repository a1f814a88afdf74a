"""Applies a ruling's side effects to a tournament that is still running."""

from django.utils import timezone

from games.engine.changes import changing
from games.lifecycle.closing import close
from tournaments.formats.state import TournamentState
from tournaments.models import Entry, Match, Tournament
from tournaments.results.snapshots import Snapshot
from tournaments.rulings.overlay import MatchKey


def follow(tournament: Tournament, key: MatchKey | None, before: Snapshot, after: Snapshot) -> None:
    """Update who is away, and call off a shoot-out that the ruling has made needless.

    `key` names the match that was ruled on, if any. The caller saves the tournament.
    """
    if key is None:
        return
    was, now = _last_seen_absent(before.state), _last_seen_absent(after.state)
    Entry.objects.filter(pk__in=was - now).update(is_away=False)
    Entry.objects.filter(pk__in=now - was).update(is_away=True)
    if drops_shootout(key, before, after):
        _drop_shootout(tournament, key)


def drops_shootout(key: MatchKey, before: Snapshot, after: Snapshot) -> bool:
    return after.match_state(key).is_finished and not before.match_state(key).is_finished


def _last_seen_absent(state: TournamentState) -> set[int]:
    latest = {r.player: r.absent for match_state in state.matches for r in match_state.results}
    return {player for player, absent in latest.items() if absent and player is not None}


def _drop_shootout(tournament: Tournament, key: MatchKey) -> None:
    """Call off a shoot-out whose tie is gone. It is stored as level, in case the tie returns."""
    in_round = Match.objects.filter(round__tournament=tournament, round__number=key.round)
    match = in_round.get(number=key.number, is_shootout=True)
    tournament.due_at = timezone.now()
    if match.table_id:
        with changing(match.table_id) as live:
            if live.table.closed_at:  # it was played out just in time, and will be collected
                return
            close(live)
    match.placings.update(place=1)
    match.is_walkover, match.finished_at = True, timezone.now()
    match.save()
