"""The bot that searches. It takes tens of milliseconds, so never call it in a web process."""

from random import Random

from games.rules.cards import Action, Call
from games.rules.sight import SeatSight


def expert(sight: SeatSight, rng: Random) -> Action:
    """The choice that is worth the most chips. It changes trump only for a gain above noise."""
    if len(sight.legal) == 1:
        return sight.legal[0]
    from games.bots.appraisal import appraise  # NumPy is loaded only where a bot thinks

    best, second, *_ = appraise(sight, rng)
    if best.action is Call.CHANGE and second.shortfall < second.noise:
        return Call.KEEP
    return best.action
