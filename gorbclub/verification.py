"""Every app's check of its own books."""

from collections.abc import Iterator

import banks.verification
import games.deal_verification
import games.verification
import tournaments.ratings.verification
import tournaments.seasons.verification
import tournaments.verification


def problems() -> Iterator[str]:
    yield from banks.verification.problems()
    yield from games.verification.problems()
    yield from games.deal_verification.problems()
    yield from tournaments.verification.problems()
    yield from tournaments.ratings.verification.problems()
    yield from tournaments.seasons.verification.problems()
