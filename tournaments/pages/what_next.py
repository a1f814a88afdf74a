"""What a closed table's page says about its tournament: the standings, and what comes next.

It is all built from one `PublicState`, so a whole field costs one read of the tournament.
"""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.sockets.layer import Message
from tournaments.formats.brackets.ties import settled_places
from tournaments.formats.state import MatchState
from tournaments.models import Entry
from tournaments.pages import entry_panel
from tournaments.pages.entry_panel import Situation
from tournaments.pages.points import points
from tournaments.pages.progress import Progress, progress
from tournaments.pages.public_state import PublicState
from tournaments.pages.titles import stage_of_round
from tournaments.results.podiums import podium

LEADERS = 3
ROWS = 6
"""The rows of standings that fit on a phone, under the table's own places."""


class Recipient(NamedTuple):
    table: str
    """The code of the closed table."""
    player_id: int | None
    language: str


@dataclass(frozen=True)
class WhatNext:
    headline: str
    until: datetime | None
    """If set, a countdown to this moment follows the headline."""
    note: str
    standings: Message | None
    podium: str = ""
    """Its markup, once the tournament has finished."""


class WhatNextBuilder:
    """Builds the message for any number of recipients from one version of a tournament."""

    def __init__(self, public: PublicState) -> None:
        self.public, self.tournament = public, public.tournament
        self._order = public.in_order if public.has_places else []
        self._rows: dict[tuple[int, str], Message] = {}
        self._medalists = podium(public.tournament)
        self._podiums: dict[str, str] = {}
        self._matches = {
            code: match
            for match in public.state.matches
            for code in (public.table(match), public.shootout(match))
            if code
        }
        self._seated = {
            player
            for match in public.state.matches
            if public.is_playing(match)
            for player in match.shootout or match.players
        }

    def what_next(self, recipient: Recipient, now: Progress) -> WhatNext:
        """Build the message in the active language, which must be the language of `now` too."""
        entry = self.public.entry_of(recipient.player_id)
        match = self._matches.get(recipient.table)
        standings = self._standings(entry)
        if self.tournament.is_finished:
            note = self._result(entry) if entry else ""
            return WhatNext(self._who_won(recipient), None, note, standings, self._podium())
        if entry and match and entry.pk in match.players:
            return WhatNext(*self._for_a_player(entry, match, now), standings)
        return WhatNext(*self._for_anybody(now), standings)

    def progress(self) -> Progress:
        """Return the tournament's progress, which changes with time as well as with the version."""
        return Progress() if self.tournament.is_finished else progress(self.tournament)

    def _for_anybody(self, now: Progress) -> tuple[str, datetime | None, str]:
        if self.tournament.is_cancelled:
            return _("The tournament is cancelled."), None, now.text
        return f"{now.alert} {now.text}".strip(), now.until, ""

    def _for_a_player(
        self, entry: Entry, match: MatchState, now: Progress
    ) -> tuple[str, datetime | None, str]:
        tournament = self.tournament
        headline, until, note = self._for_anybody(now)
        if not tournament.is_running:
            return headline, until, note
        is_that_round = tournament.round_number == match.round
        has_left = entry.retired_at or entry.is_disqualified
        is_called = not is_that_round and entry.pk in self._seated
        out = None if has_left or is_called else entry_panel.why_out(self.public, entry)
        if out is Situation.RESERVE:
            note = _("You are called back only if somebody is absent.")
            return _("You are knocked out."), None, note
        if out:
            note = _("Your place will be shown here when the tournament ends.")
            return _("You have no more tables to play."), None, note
        if is_that_round and not (tournament.next_round_at or tournament.paused_at):
            numbers = {"number": tournament.round_number, "total": tournament.rounds_planned}
            headline = _("Waiting for round %(number)s of %(total)s to end.") % numbers
            if stage := stage_of_round(tournament, tournament.round_number):
                headline = _("%(stage)s: waiting for the last results.") % {
                    "stage": stage.round_name
                }
        if has_left or entry.is_away:
            return headline, until, ""
        stay = _("Stay here: you will be taken to your next table.")
        # Nobody is knocked out of a round for points.
        if is_that_round and self.public.is_for_points(match.round + 1):
            return headline, until, stay
        if is_that_round and self._goes_on(entry, match):
            return headline, until, _("You are through!") + " " + stay
        note = _("If you have another table to play, this page will take you there.")
        return headline, until, note

    def _goes_on(self, entry: Entry, match: MatchState) -> bool:
        bracket = self.public.drawn_bracket
        if not (bracket and match.advancing and match.is_finished):
            return False
        place = settled_places(match, bracket.seeds)[entry.pk]
        return place <= match.advancing and entry.pk in self.public.still_in

    def _who_won(self, recipient: Recipient) -> str:
        first = [each.player for each in self._medalists if each.place == 1]
        if any(player.pk == recipient.player_id for player in first):
            return _("You win the tournament!")
        if len(first) == 1:
            return _("%(name)s wins the tournament!") % {"name": first[0].labelled_name}
        return _("The tournament is over.")

    def _podium(self) -> str:
        if (language := translation.get_language()) not in self._podiums:
            context = {"podium": self._medalists}
            self._podiums[language] = render_to_string("tournaments/podium.html", context).strip()
        return self._podiums[language]

    def _result(self, entry: Entry) -> str:
        numbers = {"place": entry.place, "players": len(self.public.entries)}
        place = _("Your place: %(place)s of %(players)s.") % numbers
        if self.public.in_order[self.public.index_of[entry.pk]].is_shared:
            place += " " + _("It is shared.")
        if not entry.prize:
            return place
        won = ngettext(
            "You won %(chips)s chip. It is in your wallet.",
            "You won %(chips)s chips. They are in your wallet.",
            entry.prize,
        )
        return f"{place} {won % {'chips': number_format(entry.prize, force_grouping=True)}}"

    def _standings(self, entry: Entry | None) -> Message | None:
        """Return the rows of the leaders, and of the recipient and their neighbours."""
        if not self._order or self.tournament.is_cancelled:
            return None
        own = self.public.index_of[entry.pk] if entry else 0
        end = min(max(own + 2, ROWS), len(self._order))
        shown = sorted({*range(min(LEADERS, end)), *range(max(0, end - ROWS + LEADERS), end)})
        return {
            "heading": _("Points") if self.tournament.has_points else _("Reached"),
            "players": len(self._order),
            "rows": [self._row(at) for at in shown],
        }

    def _row(self, at: int) -> Message:
        key = at, translation.get_language()
        if key not in self._rows:
            standing = self._order[at]
            entry, position = standing.entry, self.public.bracket_positions.get(standing.entry.pk)
            if self.tournament.has_points:
                score = points(Fraction(standing.points or 0))
            else:
                stages = self.public.stages
                score = stages.name(position.node) if stages and position else ""
                if self.tournament.is_finished and standing.place == 1:
                    score = _("Winner")
            self._rows[key] = {
                "row": at + 1,
                "place": None if entry.pk in self.public.still_in else standing.place,
                "player_id": entry.player_id,
                "name": entry.player.labelled_name,
                "avatar": entry.player.avatar_url,
                "score": score,
            }
        return self._rows[key]
