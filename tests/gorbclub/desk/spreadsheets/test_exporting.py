import codecs
import csv
import io
import re
from datetime import datetime

import pytest
from asgiref.sync import async_to_sync
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from accounts import wallets
from accounts.models import AuditEntry, Club, Member, Player
from banks.models import Transfer
from games import chance
from gorbclub.desk.spreadsheets import escaping, exports, limits
from gorbclub.desk.spreadsheets.writers import Format, Spreadsheet, chunks
from tests.support.club import (
    member,
    members,
    open_tables,
    play_out,
    play_round,
    play_to_the_end,
    start,
    tournament_of,
)
from tests.support.lists import exported, take_in
from tournaments.results.standings import standings

pytestmark = pytest.mark.django_db

AWKWARD = {
    "007": "=1+1",
    "1.50": "+7 900",
    "1-2": "-Вера-",
    "12E3": '@SUM(A1);"x",y',
    "1 March": "'=1+1",
    "TRUE": "'t Hooft",
    "Total": "",
    "username": "name",
    "Ёжик": "01.02.2030",
}


@pytest.fixture
def awkward():
    def enrol():
        for username, name in AWKWARD.items():
            wallets.grant(member(username, full_name=name).player, 2_000_000, username)
        Player.objects.filter(name="Ёжик").update(kind=Player.Kind.PROGRAM)

    return enrol


def download(desk, path):
    return desk.get(f"/admin/lists/{path}").getvalue()


def table(data, separator=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))


def cells(data):
    return list(load_workbook(io.BytesIO(data)).active.iter_rows())


@pytest.mark.parametrize("kind", Format)
def test_a_member_export_imports_again_unchanged(kind, awkward):
    with transaction.atomic():
        awkward()
        file, before = exported(kind), exported()
        plan = take_in(file)
        assert (plan.newcomers, any(each.remark for each in plan.skipped)) == ([], False)
        assert exported() == before
        transaction.set_rollback(True)
    take_in(file)
    assert dict(Member.objects.values_list("username", "full_name")) == AWKWARD
    assert Player.objects.get(kind=Player.Kind.PROGRAM).name == "Ёжик"
    assert exported() == before


@given(st.text("'=+-@ 01.eтотal;,\""), st.booleans(), st.booleans())
def test_a_guard_always_comes_off_again(text, formulas, values):
    assert escaping.unguard(escaping.guard(text, formulas=formulas, values=values)) == text


def test_no_formula_appears_when_excel_splits_on_the_other_separator():
    guarded = escaping.guard('Kit;=4+4,"@x;-1', formulas=True, values=True)
    assert not re.search(r'[;,]"?[-=+@]', guarded)


def test_no_name_runs_as_a_formula_or_turns_into_a_number(awkward):
    awkward()
    for kind in (Format.CSV, Format.EXCEL_CSV):
        assert not [r for r in table(exported(kind)) if r["name"].startswith(tuple("=+-@"))]
    usernames = {row["username"] for row in table(exported(Format.EXCEL_CSV))}
    assert {"'007", "'1.50", "'1-2", "'12E3", "'1 March", "'TRUE", "Ёжик"} < usernames
    rows = cells(exported(Format.XLSX))[1:]
    assert {cell.data_type for row in rows for cell in row[:2] if cell.value} == {"s"}
    assert [cell.value for cell in rows[0]] == ["007", "=1+1", None, 2_001_000, None]


def test_a_workbook_keeps_odd_text_as_it_is_and_as_text_once_edited():
    texts = ["=1+1", "{=1+1}", "<r><t>x</t></r>", "http://example.org", " 007", "a\x07b"]
    listing = Spreadsheet(
        "List", ["text", "number"], [[each, 1] for each in texts], lambda: len(texts)
    )
    found = [row[0] for row in cells(b"".join(chunks(listing, Format.XLSX)))[1:]]
    assert [cell.value for cell in found] == [*texts[:-1], "ab"]
    assert {(c.data_type, c.quotePrefix, c.hyperlink) for c in found} == {("s", True, None)}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_workbook_has_the_columns_of_its_csv(desk, language):
    Member.objects.update(language=language)
    for path in ("members", "ledger", f"standings/{tournament_of(members(3)).pk}"):
        headings = [cell.value for cell in cells(download(desk, f"{path}/xlsx/"))[0]]
        assert headings == list(table(download(desk, f"{path}/csv/"))[0])


@pytest.mark.parametrize(("kind", "separator"), [("excel-csv", ","), ("excel-csv-ru", ";")])
def test_a_download_opens_cleanly_in_english_and_russian_excel(desk, kind, separator):
    data = download(desk, f"members/{kind}/")
    assert data.startswith(codecs.BOM_UTF8)
    assert table(data, separator) == [
        {"username": "Ольга", "name": "", "email": "", "chips": "1000", "bot": ""}
    ]


def test_a_closed_account_is_not_exported():
    member("Anna", closed_at=timezone.now())
    assert table(exported()) == []


def test_standings_keep_negative_chips_and_fractions_as_numbers(clock, desk):
    with chance.seeded(1):
        cup = start(tournament_of(members(3), round_count=1, table_size=3), clock)
        play_to_the_end(cup, clock)
    assert (
        f"standings/{cup.pk}/xlsx/"
        in desk.get(f"/admin/tournaments/tournament/{cup.pk}/change/").text
    )
    wanted = [(each.place, str(each.entry), each.merits["net"]) for each in standings(cup)]
    assert wanted[-1][2] < 0

    headings, *rows = (
        [c.value for c in r] for r in cells(download(desk, f"standings/{cup.pk}/xlsx/"))
    )
    assert [(*row[:2], row[headings.index("Net chips")]) for row in rows] == wanted
    russian = table(download(desk, f"standings/{cup.pk}/excel-csv-ru/"), ";")
    assert [int(row["Net chips"]) for row in russian] == [chips for *_, chips in wanted]
    figures = "".join(row["Opponents' points"] for row in russian)
    assert "," in figures
    assert "." not in figures


def test_standings_can_be_taken_before_anybody_has_entered(desk):
    assert len(cells(download(desk, f"standings/{tournament_of([]).pk}/xlsx/"))) == 1


def test_the_ledger_leaves_out_a_duplicate_round_in_play(clock, desk):
    cup = tournament_of(members(4), name="=Cup", buy_in=5, format="duplicate", table_size=3)
    play_round(start(cup, clock), clock)
    play_out(open_tables(cup)[0], clock)
    assert Transfer.objects.filter(posting__reason="ante").exists()
    rows = table(download(desk, "ledger/excel-csv/"))
    assert {row["Reason"] for row in rows} == {"Welcome chips", "Buy-in", "Stacks handed out"}
    paid = table(download(desk, "ledger/excel-csv/?posting__reason__exact=buy_in&q=anna"))
    assert [(row["Payer"], row["Payee"], row["Chips"]) for row in paid] == [("Anna", "'=Cup", "5")]
    assert desk.get("/admin/lists/ledger/excel-csv/?amount=x").status_code == 400


def test_a_ledger_too_long_for_a_sheet_goes_on_in_the_next(clock, desk, monkeypatch):
    monkeypatch.setattr(limits, "EXCEL_ROWS", 3)
    monkeypatch.setattr(exports, "_LEDGER_BATCH", 2)
    Club.objects.update(time_zone="Europe/Moscow")
    members(4)
    book = load_workbook(io.BytesIO(download(desk, "ledger/xlsx/")))
    assert [sheet.max_row for sheet in book] == [3, 3, 2]
    assert book["Ledger 3"]["B2"].value == datetime.fromisoformat("2030-03-01 21:00")


def test_the_ledger_is_read_as_it_is_sent_and_in_the_organizers_language(
    async_client, organizer, django_assert_num_queries
):
    Member.objects.update(language="ru")
    async_client.force_login(organizer)
    response = async_to_sync(async_client.get)("/admin/lists/ledger/excel-csv/")

    async def body():
        return b"".join([piece async for piece in response.streaming_content])

    with django_assert_num_queries(2):
        assert "Кошелёк,Ольга" in async_to_sync(body)().decode()


def test_every_export_is_in_the_audit_log(desk, organizer):
    cup = tournament_of(members(3))
    for path in ("members/xlsx", "ledger/excel-csv-ru", f"standings/{cup.pk}/csv"):
        desk.get(f"/admin/lists/{path}/")
    call_command("export_members", stdout=io.StringIO())
    logged = AuditEntry.objects.filter(action="export").order_by("pk")
    assert [(each.organizer, each.detail) for each in logged] == [
        (organizer, "Members (xlsx)"),
        (organizer, "Ledger (CSV)"),
        (organizer, "Friday Cup: Standings (CSV)"),
        (None, "Members (CSV)"),
    ]
