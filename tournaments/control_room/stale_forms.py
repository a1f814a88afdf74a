"""Refuses a control room form if the tournament has changed since the form was opened.

A form carries a digest of each fact that it depends on, in a hidden field.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.errors import Refusal
from tournaments.control_room import timing
from tournaments.models import Placing, Round, Tournament


@dataclass(frozen=True)
class Fact:
    """Something about a tournament that a form can depend on."""

    field: str
    read: Callable[[Tournament], object]
    refusal: StrOrPromise

    def value(self, tournament: Tournament) -> str:
        return salted_hmac(self.field, repr(self.read(tournament))).hexdigest()


def _stage(tournament: Tournament) -> object:
    """Identify the latest round by its id, since one that is drawn again keeps its number."""
    latest = Round.ever_drawn.filter(tournament=tournament).order_by("-pk")
    return tournament.is_running, list(latest.values_list("pk", "status", "finished_at")[:1])


def _held_seating(tournament: Tournament) -> object:
    held = Placing.ever_drawn.filter(round__tournament=tournament, round__status=Round.Status.HELD)
    return list(held.values_list("match", "player"))


STAGE = Fact(
    "seen_stage",
    _stage,
    _("Nothing was done: the tournament has moved on since that page was opened."),
)
SEATING = Fact(
    "seen_seating",
    _held_seating,
    _("Nothing was done: the seating has changed since that page was opened."),
)
ROUNDS = Fact(
    "seen_rounds",
    timing.rounds_for_points,
    _("Nothing was done: the number of rounds has changed since that page was opened."),
)


def as_seen(tournament: Tournament, facts: Iterable[Fact]) -> dict[str, str]:
    """Return the hidden fields that record these facts as they are now."""
    return {fact.field: fact.value(tournament) for fact in facts}


def check(tournament: Tournament, posted: Mapping[str, object]) -> None:
    """Refuse if a posted fact has changed. Lock the tournament from this check until the action."""
    for fact in (STAGE, SEATING, ROUNDS):
        if fact.field in posted and posted[fact.field] != fact.value(tournament):
            raise Refusal("stale", str(fact.refusal))
