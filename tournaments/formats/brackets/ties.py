"""A tie for a place that advances: a shoot-out, and then the higher seed."""

from collections.abc import Mapping

from tournaments.formats.state import MatchState, Result


def tied_at_the_cut(match: MatchState) -> list[int]:
    """The players who are level, with room for only some of them to advance."""
    places = sorted(result.place for result in match.results)
    cut = match.advancing
    if cut is None or cut >= len(places) or places[cut - 1] != places[cut]:
        return []
    level = [result for result in match.results if result.place == places[cut]]
    return [result.player for result in level if result.player is not None and not result.absent]


def settled_places(match: MatchState, seeds: Mapping[int, int]) -> dict[int, int]:
    """Places by player, best first. Ties that decide nothing are left, in order of seed."""
    tied = tied_at_the_cut(match)

    def standing(player: int, result: Result) -> tuple[int, int, int]:
        if player not in tied:
            return result.place, 0, 0
        return result.place, match.shootout.get(player, len(tied) + 1), seeds[player]

    found = {r.player: standing(r.player, r) for r in match.results if r.player is not None}
    return {
        player: 1 + sum(other < found[player] for other in found.values())
        for player in sorted(found, key=lambda player: (found[player], seeds[player]))
    }
