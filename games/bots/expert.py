"""The bot that searches. It takes tens of milliseconds, so never call it in a web process.

It samples ways in which the unseen cards could lie (`worlds`), weighs each by how well it explains
the play so far (`habits`), plays out every order of its own cards in all of them (`search`), and
takes the choice that is worth the most chips (`appraisal`).

It recalls every card of the present hand and nothing of earlier ones, and reads nothing into a
rival's call on trump. It tries a fixed number of worlds, so a slower machine takes longer and plays
the same.
"""

from random import Random

from games.rules.cards import Action, Call
from games.rules.sight import SeatSight

QUICK_WORLDS = 150
"""This many worlds are usually enough to show that a change of trump would lose."""


def expert(sight: SeatSight, rng: Random) -> Action:
    """Return the action that is worth the most chips."""
    if len(sight.legal) == 1:
        return sight.legal[0]
    from games.bots.appraisal import appraise  # NumPy is loaded only where a bot thinks

    if Call.KEEP in sight.legal:
        best, second = appraise(sight, rng, QUICK_WORLDS)
        if best.action is Call.KEEP and second.shortfall > 2 * second.noise:
            return Call.KEEP
    return appraise(sight, rng)[0].action
