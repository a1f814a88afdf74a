"""Settles a tie for a place that advances: by a shoot-out, and then by the higher seed."""

from collections.abc import Mapping

from tournaments.formats.state import MatchState, Result


def tied_at_the_cut(match: MatchState) -> list[int]:
    """Return the players who are level, when only some of them can advance."""
    places = sorted(result.place for result in match.results)
    cut = match.advancing
    if cut is None or cut >= len(places) or places[cut - 1] != places[cut]:
        return []
    level = [result for result in match.results if result.place == places[cut]]
    return [result.player for result in level if result.player is not None and not result.absent]


def settled_places(match: MatchState, seeds: Mapping[int, int]) -> dict[int, int]:
    """Return places by player, best first. A tie that decides nothing stays, in seed order."""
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
