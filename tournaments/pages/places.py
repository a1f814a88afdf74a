"""The rows of the standings, each with the reason for its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from tournaments.formats.ranking import TIE_BREAKS, Criterion
from tournaments.formats.state import MatchState
from tournaments.pages.paging import page_of
from tournaments.pages.points import points
from tournaments.pages.scene import Scene
from tournaments.rulings import wording
from tournaments.standings import Score, Standing

PAGE = 50
MOST_ROUNDS = 8
"""Columns, for the latest rounds. Earlier ones are with their tables."""


@dataclass(frozen=True)
class Reason:
    """Why somebody stands above the next player, where the columns do not show it."""

    criterion: Criterion
    rival: str
    own: Fraction | int = 0
    theirs: Fraction | int = 0
    is_in_bracket: bool = False
    is_against_par: bool = False

    @cached_property
    def decimals(self) -> int:
        """Enough to tell the two figures apart."""
        return next((n for n in range(2, 9) if round(self.own, n) != round(self.theirs, n)), 2)

    def sentence(self, has_points: bool) -> str:
        figures = {"own": self._written(self.own), "theirs": self._written(self.theirs)}
        return f"{self._level(has_points)} {self._lead() % {'name': self.rival, **figures}}"

    def _level(self, has_points: bool) -> str:
        if self.is_in_bracket:
            return _("Level in the bracket;")
        if not has_points:
            return _("Outside the bracket;")
        return _("Nearly level;") if self.criterion is Criterion.POINTS else _("Level on points;")

    def _lead(self) -> str:
        match self.criterion:
            case Criterion.LAST_TABLE:
                return _("ahead of %(name)s on the result at their last tables")
            case Criterion.POINTS:
                return _("ahead of %(name)s on points, %(own)s to %(theirs)s")
            case Criterion.OPPONENTS:
                return _("ahead of %(name)s on opponents' points, %(own)s to %(theirs)s")
            case Criterion.NET if self.is_against_par:
                return _("ahead of %(name)s on chips against par, %(own)s to %(theirs)s")
            case Criterion.NET:
                return _("ahead of %(name)s on net chips, %(own)s to %(theirs)s")
            case Criterion.HANDS_WON:
                return _("ahead of %(name)s on hands won, %(own)s to %(theirs)s")
        return _("ahead of %(name)s by lot")

    def _written(self, figure: Fraction | int) -> str:
        if self.criterion in (Criterion.POINTS, Criterion.OPPONENTS):
            return points(Fraction(figure), self.decimals)
        sign = "+" if self.criterion is Criterion.NET and figure > 0 else ""
        return sign + number_format(round(figure), force_grouping=True).replace("-", "−")


@dataclass(frozen=True)
class Cell:
    round: int
    score: Score | None
    playing_at: str | None

    @cached_property
    def html(self) -> str:
        """Not in a template, since a page has hundreds and shows each twice."""
        if self.score is None:
            return _table_link(self.playing_at, _("playing")) if self.playing_at else "·"
        earned = self.score.points
        text = _("absent") if self.score.absent else "" if earned is None else points(earned)
        return _table_link(self.score.table, text, "name")


def _table_link(code: str | None, text: str, look: str = "") -> str:
    href = format_html(' href="{}"', reverse("table", args=[code])) if code else ""
    return format_html('<a class="{}"{}>{}</a>', look, href, text)


@dataclass(frozen=True)
class Row:
    standing: Standing
    place: int | None
    """Empty for somebody who is still in the bracket, and so has none yet."""
    cells: list[Cell]
    reason: str
    stage: str

    @property
    def was_only_absent(self) -> bool:
        return not self.standing.merits[Criterion.PRESENCE]


def places(scene: Scene, asked: str | None, size: int | None = None) -> dict[str, object]:
    page = page_of(scene.in_order, size or PAGE, asked)
    return _rows(scene, page) | {"rows_page": page, "rulings": wording.listed(scene.taken)}


def side_of(scene: Scene, player: int, asked: str | None) -> str | None:
    """Whether a player's row comes before or after the page, unless it is on it."""
    page, number = page_of(scene.in_order, PAGE, asked), scene.index_of[player] // PAGE + 1
    return None if number == page.number else "before" if number < page.number else "after"


def own_row(scene: Scene, player: int) -> dict[str, object]:
    return _rows(scene, [scene.in_order[scene.index_of[player]]])


def _rows(scene: Scene, shown: Iterable[Standing]) -> dict[str, object]:
    played = range(1, len(scene.event.rounds) + 1)
    numbers = [n for n in played if scene.has_places and scene.is_for_points(n)][-MOST_ROUNDS:]
    return {
        "rows": [_row(scene, standing, numbers) for standing in shown],
        "round_numbers": numbers,
        "has_places": scene.has_places,
        "has_stages": scene.has_places and scene.drawn_course is not None,
    }


def _row(scene: Scene, standing: Standing, round_numbers: list[int]) -> Row:
    player, standings = standing.entry.pk, scene.standings
    cells = [Cell(n, standing.score_in(n), _playing_at(scene, player, n)) for n in round_numbers]
    reach = scene.reached.get(player)
    stage = scene.stages.name(reach.node) if reach and scene.stages else ""
    if player in scene.still_in:
        return Row(standing, None, cells, reason="", stage=stage)
    if reach and standing.place == 1 and scene.tournament.is_finished:
        stage = _("Winner")
    is_followed = scene.has_places and standing.place < len(standings)
    why = _why(scene, standing, standings[standing.place]) if is_followed else ""
    return Row(standing, standing.place, cells, why, stage)


def _playing_at(scene: Scene, player: int, round_number: int) -> str | None:
    meeting = scene.meeting_of(player, round_number)
    return scene.table(meeting) if meeting and scene.is_playing(meeting) else None


def _why(scene: Scene, one: Standing, other: Standing) -> str:
    course, pair = scene.drawn_course, (one.entry.pk, other.entry.pk)
    if course and one.ahead_on is Criterion.LAST_TABLE:
        own, theirs = (scene.reached[player].node for player in pair)
        if own == theirs and (meeting := course.meeting(own)):
            return _parted_at(meeting, *pair) % {"name": other.entry.player.labelled_name}
    reason = _reason(scene, one, other)
    return reason.sentence(scene.tournament.has_points) if reason else ""


def _parted_at(meeting: MatchState, one: int, other: int) -> str:
    """What put one above the other at the table where both ended."""
    at_the_table = {result.player: result.place for result in meeting.results}
    if meeting.is_walkover:
        return _("Their last table was not played; ahead of %(name)s on seed")
    if at_the_table[one] != at_the_table[other]:
        return _("Finished above %(name)s at their last table")
    if meeting.shootout.get(one) != meeting.shootout.get(other):
        return _("Level at their last table; ahead of %(name)s by shoot-out")
    return _("Level at their last table; ahead of %(name)s on seed")


def _reason(scene: Scene, one: Standing, other: Standing) -> Reason | None:
    criterion, rival = one.ahead_on, other.entry.player.labelled_name
    is_in_bracket = bool(one.merits.get(Criterion.STAGE))
    if criterion is Criterion.LAST_TABLE:
        return Reason(criterion, rival, is_in_bracket=is_in_bracket)
    if criterion is None or criterion not in (Criterion.POINTS, *TIE_BREAKS):
        return None
    if not one.scores and not other.scores:  # nothing has been decided between them yet
        return None
    if criterion is Criterion.LOT:
        return Reason(criterion, rival, is_in_bracket=is_in_bracket)
    figures = one.merits[criterion], other.merits[criterion]
    reason = Reason(
        criterion, rival, *figures, is_in_bracket, scene.tournament.format_rules.shares_deals
    )
    # Points speak for themselves, unless two decimals hide the lead.
    is_plain = criterion is Criterion.POINTS and not is_in_bracket and reason.decimals == 2
    return None if is_plain else reason
