"""Making lists of members, and reading what the club makes of them."""

import io

from openpyxl import Workbook

from gorbclub.lists import importing, listings, roster, writing

CLEAN = [
    ["username", "name", "email", "chips"],
    ["vera", "Вера Лесная", "vera@example.org", 2500],
    ["Пётр", "Пётр Яковлев", "", 0],
    ["kit", "Kit O'Neil, Sr.", "kit@example.org", 40],
]
PEOPLE = [tuple(row) for row in CLEAN[1:]]


def tabbed(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


def workbook(*sheets, touch=lambda sheet: None):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        touch(sheet)
    book.save(file)
    return file.getvalue()


def read(data):
    return roster.from_file(io.BytesIO(data.encode() if isinstance(data, str) else data))


def people(data):
    found = read(data)
    assert found.problems == []
    return [(each.username, each.name, each.email, each.chips) for each in found.people]


def take_in(data):
    plan = importing.preview(read(data))
    importing.carry_out(plan, by=None, source="list")
    return plan


def exported(kind=writing.Format.CSV):
    return b"".join(writing.pieces(listings.members(), kind))
