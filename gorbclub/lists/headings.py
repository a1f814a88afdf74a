"""Finds the row of headings, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext as _

from gorbclub.lists import limits
from gorbclub.lists.sheets import Cell, Row, Sheet, tidy
from realtime.refusals import Refusal

SEARCHED_ROWS = limits.MAX_TITLE_ROWS + 1


class Field(Enum):
    USERNAME = auto()
    NAME = auto()
    PLAYER = auto()
    """Whichever of those two has no column of its own."""
    PATRONYMIC = auto()
    SURNAME = auto()
    EMAIL = auto()
    CHIPS = auto()
    BOT = auto()


_SPELLINGS = {
    Field.USERNAME: "username, user, login, nick, nickname, handle, логин, ник, никнейм,"
    " псевдоним, пользователь, имя пользователя, имя в клубе, имя за столом",
    Field.NAME: "name, names, full name, real name, display name, first name, given name,"
    " player name, member name, имя, имена, фио, полное имя, настоящее имя, имя фамилия,"
    " имя и фамилия, фамилия имя, фамилия и имя, фамилия имя отчество, имя игрока, имя участника",
    Field.PLAYER: "player, players, member, members, игрок, игроки, участник, участники",
    Field.PATRONYMIC: "patronymic, middle name, отчество",
    Field.SURNAME: "surname, last name, family name, фамилия",
    Field.EMAIL: "email, mail, email address, почта, эл почта, электронная почта, эл адрес,"
    " электронный адрес, адрес эл почты, адрес электронной почты, емейл, имейл, емайл, е mail",
    Field.CHIPS: "chips, opening chips, starting chips, balance, opening balance, wallet, фишки,"
    " фишек, начальные фишки, стартовые фишки, количество фишек, кол во фишек, баланс, кошелёк",
    Field.BOT: "bot, is bot, bot account, бот, учётная запись бота",
}
_NAMING = {Field.USERNAME, Field.NAME, Field.PLAYER, Field.SURNAME}


def _key(heading: str) -> str:
    without_remark = re.sub(r"\([^()]*\)|, *шт\.?$", "", tidy(heading[:100]).casefold())
    return re.sub(r"[\W_]", "", without_remark).replace("ё", "е")


_FIELDS = {_key(each): field for field, known in _SPELLINGS.items() for each in known.split(",")}


def _field(cell: Cell) -> Field | None:
    return _FIELDS.get(_key(cell)) if isinstance(cell, str) else None


@dataclass(frozen=True)
class Headings:
    row: Row
    columns: dict[Field, int]

    def label(self, column: int) -> str:
        """Such as `D (Chips)`."""
        from openpyxl.utils import get_column_letter  # slow to import

        letter, heading = get_column_letter(column + 1), self.row.at(column)
        return f"{letter} ({heading[:40]})" if heading and isinstance(heading, str) else letter


def count_known(cells: Sequence[Cell]) -> int:
    """How many kinds of column these name. None count unless one says who a row is about."""
    fields = set(map(_field, cells[: limits.MAX_COLUMNS])) - {None}
    return len(fields) if fields & _NAMING else 0


def row_of(sheet: Sheet) -> Row | None:
    known = [row for row in sheet.rows[:SEARCHED_ROWS] if count_known(row.cells)]

    def weight(row: Row) -> tuple[int, bool]:  # a lone "Members" may be only the title
        return count_known(row.cells), Field.PLAYER not in map(_field, row.cells)

    return max(known, key=weight, default=None)


def find(sheet: Sheet) -> Headings:
    if not sheet.rows:
        raise Refusal("empty", _("The list is empty."))
    if not (row := row_of(sheet)):
        message = _(
            "No row of headings was found. Put one above the members: username, name, email,"
            " chips. Either of the first two is enough."
        )
        raise Refusal("no_headings", message)
    found = Headings(row, {})
    columns = found.columns
    for column, cell in enumerate(row.cells):
        if (field := _field(cell)) in columns:
            message = _("Row %(row)d: columns %(one)s and %(other)s mean the same. Keep one.")
            pair = {"one": found.label(columns[field]), "other": found.label(column)}
            raise Refusal("same_heading", message % {"row": row.number, **pair})
        if field:
            columns[field] = column
    if Field.PLAYER in columns:
        player = columns.pop(Field.PLAYER)
        columns.setdefault(Field.USERNAME if Field.NAME in columns else Field.NAME, player)
    return found
