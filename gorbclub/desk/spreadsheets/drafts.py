"""A list between its upload and its import, kept in the cache with what the organizer changes."""

from dataclasses import dataclass, field

from django.core.cache import cache
from django.utils.crypto import get_random_string

from accounts.models import Club, Member
from gorbclub.desk.spreadsheets import headings, planner, roster
from gorbclub.desk.spreadsheets.readers import files
from gorbclub.desk.spreadsheets.readers.sheets import Sheet

_SECONDS = 3600
_MOST_AT_ONCE = 4
"""For each organizer, since a list can be large."""


@dataclass
class Draft:
    source: str
    sheets: list[Sheet]
    data: bytes
    """Kept only if its encoding was a guess, to be read again in another."""
    welcome_chips: int
    sheet_index: int
    choices: dict[int, roster.Choices] = field(default_factory=dict)
    """By the index of the sheet."""
    reason: str = ""
    token: str = field(default_factory=lambda: get_random_string(20))

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.sheet_index]

    def choices_for(self, sheet_index: int) -> roster.Choices:
        return self.choices.setdefault(sheet_index, roster.Choices())

    def read_as(self, encoding: str) -> None:
        self.sheets = files.read(self.data, headings.count_known, encoding)

    def work_out(self) -> tuple[roster.Roster, planner.Plan]:
        found = roster.read(self.sheet, self.choices_for(self.sheet_index))
        return found, planner.make_plan(found, self.welcome_chips)


def start(data: bytes, source: str, encoding: str = "") -> Draft:
    sheets = files.read(data, headings.count_known, encoding)
    first_list = next((at for at, each in enumerate(sheets) if headings.guess(each).is_sure), 0)
    kept = data if sheets[0].encoding else b""
    return Draft(source, sheets, kept, Club.get().welcome_chips, first_list)


def load(organizer: Member, token: str) -> Draft | None:
    draft: Draft | None = cache.get(key(organizer, token))
    return draft


def save(organizer: Member, draft: Draft) -> None:
    others = [token for token in cache.get(key(organizer), []) if token != draft.token]
    tokens = [draft.token, *others]
    for oldest in tokens[_MOST_AT_ONCE:]:
        discard(organizer, oldest)
    cache.set(key(organizer, draft.token), draft, _SECONDS)
    cache.set(key(organizer), tokens[:_MOST_AT_ONCE], _SECONDS)


def discard(organizer: Member, token: str) -> None:
    cache.delete(key(organizer, token))


def key(organizer: Member, token: str = "") -> str:
    """With no token, that of the organizer's list of tokens."""
    return f"member-draft:{organizer.pk}:{token}"
