"""The people that a file names, and what is wrong with it. Nothing here asks the database."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import IO, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import names
from gorbclub.lists import amounts, decoding, delimited, headings, limits, reading_xlsx
from gorbclub.lists.escaping import TOTAL, unguard
from gorbclub.lists.headings import Field, Headings
from gorbclub.lists.sheets import Row, Sheet, Spoilt
from realtime.refusals import Refusal

T = TypeVar("T")

_MAX_EMAIL = 254
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_EXCEL_ERROR = re.compile(r"#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?]|#+)")
_LOST_LETTERS = re.compile(r"\ufffd|\?\?|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_RUSSIAN_TOTAL = re.compile(r"(?:итого|всего)\b", re.IGNORECASE)
_YES = {"yes", "y", "true", "1", "+", "bot", "да", "истина", "бот"}
_NO = {"no", "n", "false", "0", "-", "–", "—", "нет", "ложь"}


@dataclass(frozen=True)
class Person:
    row: int
    username: str
    key: str
    name: str
    email: str
    chips: int | None
    is_program: bool


@dataclass(frozen=True)
class Problem:
    row: int
    column: str
    value: str
    message: str

    def __str__(self) -> str:
        quoted = _("“%(value)s”.") % {"value": self.value} if self.value else ""
        return " ".join(filter(None, (f"{self.place}:", quoted, self.message)))

    @property
    def place(self) -> str:
        return _("Row %(row)d, column %(column)s") % {"row": self.row, "column": self.column}


@dataclass
class Roster:
    username_column: str
    people: list[Person] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was guessed or left out, for the organizer to check."""


def from_file(file: IO[bytes]) -> Roster:
    data = file.read(limits.MAX_BYTES + 1)
    if len(data) > limits.MAX_BYTES:
        raise limits.too_large()
    if data.startswith(_OLD_EXCEL):
        message = _("This is an old xls file, or has a password. Save it as xlsx with none.")
        raise Refusal("unreadable", message)
    if data.startswith(b"PK\x03\x04"):  # by its content, since names of files are often wrong
        return _Reader(reading_xlsx.read(data)).read()
    return _Reader(delimited.read(*decoding.decode(data))).read()


def from_text(text: str) -> Roster:
    return _Reader(delimited.read(text)).read()


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.headings: Headings = headings.find(sheet)
        self.columns, top = self.headings.columns, self.headings.row
        self.rows = [r for r in sheet.rows if r.number > top.number and r.cells != top.cells]
        if len(self.rows) > limits.MAX_MEMBERS:
            raise limits.too_long()
        chips = (row.at(self.columns.get(Field.CHIPS)) for row in self.rows)
        self.decimal_marks = amounts.decimal_marks(chips, sheet.separator)
        naming = (Field.USERNAME, Field.NAME, Field.SURNAME)
        self.naming = [self.columns[each] for each in naming if each in self.columns]
        self.roster = Roster(self.headings.label(self.naming[0]))

    def read(self) -> Roster:
        self._note_guesses()
        seen: dict[str, Person] = {}
        for row in self.rows:
            if self._is_total(row):
                self._note(_("Row %(row)d is a total, and is left out."), row=row.number)
            elif person := self._person(row):
                self._add(person, row, first=seen.setdefault(person.key, person))
        return self.roster

    def _add(self, person: Person, row: Row, first: Person) -> None:
        if first is person:
            self.roster.people.append(person)
        elif vars(person) | {"row": first.row} == vars(first):
            message = _("Row %(row)d repeats row %(first)d, and is left out.")
            self._note(message, row=row.number, first=first.row)
        else:
            message = _("Row %(row)d has this name, or one just like it. Change one of them.")
            self._fault(row, self.naming[0], message % {"row": first.row})

    def _note_guesses(self) -> None:
        if self.sheet.encoding:
            message = _("The file was read as %(encoding)s. Check that the names look right.")
            self._note(message, encoding=self.sheet.encoding)
        filled = {at for row in self.rows for at, cell in enumerate(row.cells) if cell != ""}
        if unused := sorted(filled - set(self.columns.values())):
            labels = ", ".join(map(self.headings.label, unused))
            self._note(_("These columns are left out: %(columns)s."), columns=labels)
        if Field.CHIPS not in self.columns:
            self._note(_("There is no column of chips, so newcomers get the welcome chips."))

    def _is_total(self, row: Row) -> bool:
        cells = [cell for cell in row.cells if cell != ""]
        words = [cell for cell in cells if isinstance(cell, str) and re.search(r"[^\W\d]", cell)]
        if len(words) != 1:
            return False
        # "Total" with nothing beside it could be a name. The Russian words could not.
        return bool(
            _RUSSIAN_TOTAL.match(words[0]) or (len(cells) > 1 and TOTAL.fullmatch(words[0]))
        )

    def _person(self, row: Row) -> Person | None:
        width, faults = len(self.headings.row.cells), len(self.roster.problems)
        if self.sheet.separator in (",", ";", "|") and any(row.cells[width:]):
            message = _(
                "The row has more cells than there are headings."
                " Put quotation marks round a value that has “%(separator)s” in it."
            )
            self._fault(row, width, message % {"separator": self.sheet.separator})
            return None
        parts = (Field.NAME, Field.PATRONYMIC, Field.SURNAME)
        name = " ".join(filter(None, (self._cell(row, part, _name) for part in parts)))
        username = self._cell(row, Field.USERNAME, _username)
        email = self._cell(row, Field.EMAIL, _email) or ""
        chips = self._cell(row, Field.CHIPS, lambda cell: amounts.chips(cell, self.decimal_marks))
        is_program = bool(self._cell(row, Field.BOT, _yes_or_no))
        if len(self.roster.problems) > faults:
            return None
        try:
            _check_length(name, names.MAX_FULL_LENGTH)
            username = username or _username_from(name)
        except ValidationError as error:
            self._fault(row, self.naming[-1 if name else 0], error.messages[0])
            return None
        return Person(
            row.number, username, names.name_key(username), name, email, chips, is_program
        )

    def _cell(self, row: Row, kind: Field, parse: Callable[[str | Decimal], T]) -> T | None:
        cell = row.at(self.columns.get(kind))
        if cell == "":
            return None
        if cell is Spoilt.DATE:
            message = _("Excel has made a date of this. Format the cell as text and type it again.")
        elif cell is Spoilt.UNCALCULATED:
            message = _("This formula has no result yet. Open the file in Excel and save it.")
        elif isinstance(cell, str) and _EXCEL_ERROR.fullmatch(cell):
            message = _("This is an error from Excel. Type the value in its place.")
        elif isinstance(cell, str) and _is_garbled(cell):
            message = _(
                "Letters were lost or garbled when the file was saved."
                " Save the original as xlsx or CSV UTF-8."
            )
        else:
            try:
                return parse(_bare(cell) if isinstance(cell, str) else cell)
            except ValidationError as error:
                message = error.messages[0]
        self._fault(row, self.columns[kind], message)
        return None

    def _fault(self, row: Row, column: int, message: str) -> None:
        cell = row.at(column)
        text = "" if isinstance(cell, Spoilt) else str(cell)[:100]
        value = Truncator("".join(c if c.isprintable() else "\ufffd" for c in text)).chars(40)
        self.roster.problems.append(
            Problem(row.number, self.headings.label(column), value, message)
        )

    def _note(self, message: str, **values: object) -> None:
        self.roster.notes.append(message % values)


def _bare(text: str) -> str:
    """Other programs keep the zeros of 007 by writing ="007"."""
    kept = re.fullmatch(r'="(\d+)"', text)
    return kept[1] if kept else unguard(text)


def _is_garbled(text: str) -> bool:
    """Also true of UTF-8 that was opened in a Windows encoding and saved again."""
    if _LOST_LETTERS.search(text):
        return True
    if len(text) > 3 and not text.isascii():
        for encoding in ("cp1251", "cp1252"):
            with suppress(UnicodeError):
                return bool(re.search("[À-ÿЁА-яё]", text.encode(encoding).decode()))
    return False


def _name(cell: str | Decimal) -> str:
    return f"{cell:f}" if isinstance(cell, Decimal) else cell.strip()


def _username(cell: str | Decimal) -> str:
    username = names.tidy(_name(cell))
    _check_length(username, names.MAX_LENGTH)
    names.validate_name(username)
    return username


def _username_from(name: str) -> str:
    """The name itself, less what a username may not have, and with initials if it is too long."""
    if not name:
        raise ValidationError(_("The row has neither a username nor a name."))
    words = re.sub(r"[^\w .-]", " ", re.sub("['’]", "", names.tidy(name))).lstrip(" ._-").split()
    for at in reversed(range(1, len(words))):
        if len(" ".join(words)) > names.MAX_LENGTH:
            words[at] = f"{words[at][0]}."
    return _username(" ".join(words)[: names.MAX_LENGTH])


def _email(cell: str | Decimal) -> str:
    email = str(cell).lower().removeprefix("mailto:")  # allauth looks addresses up in lower case
    if email in ("-", "–", "—"):
        return ""
    _check_length(email, _MAX_EMAIL)
    validate_email(email)
    return email


def _yes_or_no(cell: str | Decimal) -> bool:
    word = _name(cell.normalize() if isinstance(cell, Decimal) else cell).casefold()
    if word not in _YES | _NO:
        raise ValidationError(_("Write yes or no, or leave the cell empty."))
    return word in _YES


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise ValidationError(
            _("This is too long. The most characters: %(most)d.") % {"most": most}
        )
