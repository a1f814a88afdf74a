"""Renders each player's results under their line of a leaderboard."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.formats.season import Finish, Row
from tournaments.models import Tournament
from tournaments.pages.points import points


class _Score(NamedTuple):
    brief: str
    full: str


class Finishes:
    """Builds the HTML in Python, since a template is too slow for a page's thousand results."""

    def __init__(self, rows: Sequence[Row]) -> None:
        finishes = [finish for row in rows for finish in row.finishes]
        wanted = Tournament.objects.filter(pk__in={finish.tournament for finish in finishes})
        self._links = {each.pk: _link(each) for each in wanted.only("name", "starts_at")}
        distinct = {_key(finish): finish for finish in finishes}
        self._scores = {key: _score(finish) for key, finish in distinct.items()}

    def in_brief(self, row: Row) -> SafeString:
        return SafeString(" ".join(self._scores[_key(each)].brief for each in row.finishes))

    def in_full(self, row: Row) -> SafeString:
        return SafeString(
            " ".join(
                f"<li> {self._links[each.tournament]} {self._scores[_key(each)].full} </li>"
                for each in row.finishes
            )
        )


def _key(finish: Finish) -> tuple[int, int, bool]:
    return finish.place, finish.field, finish.is_counted


def _link(tournament: Tournament) -> SafeString:
    return format_html(
        '<span class="wraps"><a href="{}">{}</a> <span class="faint">{}</span></span>',
        tournament.get_absolute_url(),
        tournament.name,
        date(timezone.localtime(tournament.starts_at), "j E"),
    )


def _score(finish: Finish) -> _Score:
    share = points(finish.share)
    if finish.is_counted:
        span = '<span class="win">{}</span>' if finish.place == 1 else "<span>{}</span>"
        brief, full = format_html(span, share), format_html("<b>{}</b>", share)
    else:
        brief = full = format_html(
            '<s>{}<span class="unseen"> ({})</span></s>', share, _("dropped")
        )
    place = _("%(place)s of %(entrants)s") % {"place": finish.place, "entrants": finish.field}
    return _Score(brief, format_html("<span>{}</span> {}", place, full))
