"""The usual penalty, which is previewed beforehand, so that a tap on a reason makes it."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Member
from core.errors import Refusal
from tournaments.models import Entry, Ruling
from tournaments.rulings import services
from tournaments.rulings.effects import Change, Effects

POINTS = 1
REASONS: list[StrOrPromise] = [_("Came late"), _("Slow play"), _("Table talk"), _("Broke a rule")]


class Offer(NamedTuple):
    points: int
    reasons: list[StrOrPromise]
    ruling: Ruling
    effects: Effects
    shown: list[Change]
    """What becomes of the player's own place and points."""


def offer(entry: Entry, by: Member) -> Offer | None:
    """Return None if it would move chips or change who goes on, which deserves the full preview."""
    if not entry.tournament.is_running:
        return None
    ruling = Ruling(
        tournament=entry.tournament,
        entry=entry,
        kind=Ruling.Kind.POINTS,
        points=Decimal(-POINTS),
        reason=str(REASONS[0]),
        organizer=by,
    )
    try:
        effects = services.preview_ruling(ruling)
    except Refusal:  # the tournament has just been cancelled, as the full form will say
        return None
    if effects.goes_on or effects.payments:
        return None
    own = [each for each in effects.places if each.player.pk == entry.player_id]
    return Offer(POINTS, REASONS, ruling, effects, own)
