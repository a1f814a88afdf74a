"""The kinds of fault, and how often each occurs."""

from dataclasses import dataclass
from random import Random

# Each seed picks one probability for each kind, and so leaves some kinds out. With all of them at
# once, one fault could hide what another would show.
CHANCES = {
    "dropped": (0, 0.03, 0.2),
    "doubled": (0, 0.05, 0.3),
    "delayed": (0, 0.03, 0.2),
    "failed statement": (0, 0.001, 0.005),
    "failed commit": (0, 0.01, 0.05),
    "unconfirmed commit": (0, 0.01, 0.05),
    "failed batch": (0, 0.05, 0.2),
    "broken step": (0, 0.05, 0.2),
    "rival change": (0, 0.02, 0.1),
    "rival reading": (0, 0.02, 0.1),
    "wrong process": (0.05, 0.2, 0.6),
    "moved socket": (0, 0.02, 0.2),
    "stall": (0, 0.01, 0.05),
    "crash": (0, 0.0005, 0.0015),
    "crash in a bulk action": (0, 0.1, 0.3),
    "lost cache": (0, 0.02),
    "player gone": (0, 0.01, 0.04),
}


@dataclass
class FaultRates:
    rng: Random
    chances: dict[str, float]
    are_over: bool = False
    """Once this is set no fault occurs, so every table and tournament must finish."""

    @classmethod
    def drawn(cls, rng: Random) -> "FaultRates":
        return cls(rng, {kind: rng.choice(chances) for kind, chances in CHANCES.items()})

    def occurs(self, kind: str) -> bool:
        return not self.are_over and self.rng.random() < self.chances[kind]

    def duration(self, longest: float) -> float:
        """Return a random number of seconds: usually a few, and sometimes nearly `longest`."""
        return longest * self.rng.random() ** 3
