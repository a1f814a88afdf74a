"""A tournament in plain words for a chat, whether the club posts it or a member pastes it.

No line begins with somebody's own words, which a chat's bot could take for a command. `quote` makes
a name safe for one messenger's markup.
"""

from collections.abc import Callable
from datetime import tzinfo

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Tournament
from tournaments.models.entries import EARNED_ITS_PLACE

Quote = Callable[[str], str]

MAX_PLACES = 10
RESULTS = gettext_lazy("A tournament's results")


def start_of(event: Tournament, zone: tzinfo, pattern: str = "l, j E, H:i") -> str:
    when = dateformat.format(event.starts_at.astimezone(zone), pattern)
    return when if when.isascii() else when.lower()  # Django capitalizes a Russian weekday


def heading(headline: str, event: Tournament, zone: tzinfo, quote: Quote = str) -> str:
    if event.is_finished:
        when = start_of(event, zone, "j E Y" if event.is_imported else "j E")
    else:
        when = start_of(event, zone)
    facts = {"headline": headline, "name": quote(event.name), "when": when}
    return _("%(headline)s: “%(name)s”, %(when)s.") % facts


def places(
    event: Tournament, quote: Quote = str, fitting: Callable[[list[str]], list[str]] = list
) -> list[str]:
    """The top places, a line each. `fitting` keeps as many of the lines as there is room for."""
    entries = event.entries.filter(EARNED_ITS_PLACE).exclude(place=None)
    top = entries.select_related("player__merged_into").order_by("place", "pk")[: MAX_PLACES + 1]
    # After "1." Discord would number the lines itself, and lose the shared places.
    lines = [f"{entry.place} — {quote(entry.player.current.shown_name)}" for entry in top]
    shown = fitting(lines[:MAX_PLACES])
    return [*shown, "…"] if len(shown) < len(lines) else shown


def results(event: Tournament, zone: tzinfo, link: str) -> str:
    return "\n".join([heading(str(RESULTS), event, zone), *places(event), link])
