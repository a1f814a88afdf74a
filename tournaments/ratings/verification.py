"""Checks the stored ratings against the results."""

from collections.abc import Iterable, Iterator
from math import isclose

from django.db.models import Model

from tournaments.models import Rating, RatingChange
from tournaments.ratings.keeping import recomputed


def problems() -> Iterator[str]:
    due = recomputed()
    figures = ["mu", "sigma", "tables"]
    for player in _differing(Rating.objects.all(), due.ratings, figures):
        yield f"player {player}: the rating differs from the results"
    for entry in _differing(RatingChange.objects.all(), due.changes, [*figures, "mu_before"]):
        yield f"entry {entry}: the change of rating differs from the results"


def _differing(stored: Iterable[Model], due: Iterable[Model], figures: list[str]) -> Iterator[int]:
    has, wants = ({row.pk: row for row in rows} for rows in (stored, due))
    for pk in sorted(has.keys() | wants.keys()):
        # Close and not equal: the last digit of `exp` can differ on another machine.
        if not (
            pk in has
            and pk in wants
            and all(isclose(getattr(has[pk], name), getattr(wants[pk], name)) for name in figures)
        ):
            yield pk
