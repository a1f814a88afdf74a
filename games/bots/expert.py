"""The bot that searches. It takes tens of milliseconds, so never call it in a web process."""

from random import Random

from games.rules.cards import Action, Call
from games.rules.sight import SeatSight

GLANCE = 150
"""Worlds that are enough to see, as a rule, that a change of trump would lose."""


def expert(sight: SeatSight, rng: Random) -> Action:
    """The choice that is worth the most chips."""
    if len(sight.legal) == 1:
        return sight.legal[0]
    from games.bots.appraisal import appraise  # NumPy is loaded only where a bot thinks

    if Call.KEEP in sight.legal:
        best, second = appraise(sight, rng, GLANCE)
        if best.action is Call.KEEP and second.shortfall > 2 * second.noise:
            return Call.KEEP
    return appraise(sight, rng)[0].action
