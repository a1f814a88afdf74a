"""Whatever is in a file, the answer is a verdict or a sentence, and never a traceback.

GORB_TEST_FUZZ multiplies the number of examples, for a longer round.
"""

import io
import json
import os
from contextlib import suppress
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st

from accounts.models import Member
from games.rules.record import Record
from gorbclub.desk.spreadsheets.headings import Field
from tests.support.hands import dealt
from tests.support.lists import CLEAN, Preview, old_workbook, open_document, workbook

pytestmark = pytest.mark.usefixtures("clock")  # a workbook holds the time of its making


def examples(count):
    return settings(
        max_examples=count * int(os.environ.get("GORB_TEST_FUZZ", 1)),
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def damaged(draw, sound, scraps=st.binary(max_size=6)):  # noqa: B008
    """With a few short stretches replaced."""
    data = draw(sound)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, 9999)) % (len(data) + 1)
        data = data[:at] + draw(scraps) + data[at + draw(st.integers(0, 6)) :]
    return data


def run(command, content, folder):
    """What the command printed, on a stream that is as strict as a terminal's."""
    (folder / "file").write_bytes(content)
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with suppress(CommandError):
        call_command(command, str(folder / "file"), stdout=out, stderr=io.StringIO())
    return out.buffer.getvalue().decode()


# Hand records

ANY_TEXT = st.text(st.characters(), max_size=12)
RECORD = Record(dealt("AS KS QS 6H 7H", "6S 7S 8S 9H 6D", turned="6C").deal, ()).to_json()
NUMBERS = st.integers(-2, 9) | st.integers() | st.floats() | st.just(10**4300 - 1)
ACTIONS = st.sampled_from([*RECORD["deck"], "keep", "change"])
JSON = st.recursive(
    st.none() | st.booleans() | NUMBERS | ANY_TEXT | ACTIONS,
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(ANY_TEXT, inner, max_size=2),
    max_leaves=10,
)


@st.composite
def records(draw):
    """A hand played some way by the rules, in which a field or two may then be spoilt."""
    record = RECORD | {"deck": draw(st.permutations(RECORD["deck"])), "actions": []}
    amounts = st.sampled_from([100, 10, 1, 0, 10**4300 - 1])
    record |= {"stacks": draw(st.lists(amounts, min_size=2, max_size=7)), "carried": draw(amounts)}
    with suppress(ValueError):
        for _ in range(draw(st.sampled_from([45, 5]))):
            if legal := Record.from_json(record).verdict().get("legal"):
                record["actions"].append(draw(st.sampled_from(legal)))
    spoilt = draw(st.dictionaries(st.sampled_from(sorted(RECORD)), JSON, max_size=2))
    return json.dumps(record | spoilt).encode()


@examples(120)
@given(content=records() | damaged(records()) | st.binary())
def test_the_referee_answers_anything_with_verdicts(content, tmp_path):
    printed = run("referee", content, tmp_path).splitlines()
    assert printed or b"gorb-hand" not in content
    for status in (json.loads(line)["status"] for line in printed):
        assert status in ("finished", "playing", "illegal", "invalid")
        event(status)


# Lists of members

AWKWARD = [
    *("", " ", '"', "\n", "\0", "\ud800", "ﬃ" * 12, "İ", "ß" * 24, "²", "٣", "\u202e", "x" * 300),
    *("1e999", "-1e999", "1,500", "1.5e-999", "9" * 120, "NaN", "=1+1", '="007"', "'", "#N/A"),
    *("%(row)s", "{0}", "Итого", "Ольга", "a@b.c", "mailto:", "я@почта.рф", "İ@example.org", "."),
]
CELLS = st.sampled_from(AWKWARD) | ANY_TEXT | st.integers() | st.floats()
HEADINGS = st.sampled_from([*CLEAN[0], "Фамилия", "Имя", "Отчество", "Фишки"]) | CELLS


@st.composite
def lists(draw):
    """A good list with a few cells spoilt, so that many get as far as the database."""
    rows = [list(row) for row in CLEAN]
    for _ in range(draw(st.integers(0, 3))):
        row, column = draw(st.integers(0, 3)), draw(st.integers(0, 4))
        rows[row][column : column + 1] = [draw(CELLS if row else HEADINGS)]
    return rows


@st.composite
def texts(draw):
    separator, quote = draw(st.sampled_from(",\t;|")), draw(st.sampled_from(['"', ""]))
    lines = (separator.join(f"{quote}{cell}{quote}" for cell in row) for row in draw(lists()))
    return draw(st.sampled_from(["\n", "\r\n", "\r"])).join(lines)


@st.composite
def workbooks(draw):
    def storable(cell):
        return "".join(filter(str.isprintable, cell)) if isinstance(cell, str) else cell

    return workbook([list(map(storable, row)) for row in draw(lists())])


@st.composite
def workbooks_damaged_inside(draw):
    """A sound archive, so that the damage gets past its checksums."""
    scraps = st.sampled_from([b"", b"<", b'"', b"-1", b"9" * 30, b"e999", b"&#0;", b"_xD800_"])
    repacked = io.BytesIO()
    with ZipFile(io.BytesIO(workbook(CLEAN))) as old, ZipFile(repacked, "w") as new:
        victim = draw(st.sampled_from(["sheet1", "sharedStrings", "workbook.xml", "styles"]))
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, draw(damaged(st.just(part), scraps)) if victim in name else part)
    return repacked.getvalue()


ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251", "koi8-r"])
DELIMITED = st.builds(lambda text, name: text.encode(name, "replace"), texts(), ENCODINGS)
FILES = st.one_of(
    DELIMITED,
    damaged(DELIMITED),
    workbooks(),
    damaged(workbooks()),
    workbooks_damaged_inside(),
    damaged(st.sampled_from([old_workbook, open_document]).map(lambda make: make(CLEAN))),
    st.binary(),
)


@pytest.mark.usefixtures("organizer")
@examples(120)
@given(content=FILES)
def test_the_import_command_adds_what_it_says_or_nothing(content, tmp_path):
    with transaction.atomic():
        printed = run("import_members", content, tmp_path)
        added = Member.objects.count() - 1
        assert f"Added: {added}." in printed or (printed, added) == ("", 0)
        event(f"added {added}")
        transaction.set_rollback(True)


@examples(80)
@given(
    sent=FILES | texts(),
    name=st.sampled_from(["list.csv", "я" * 300, "%s\x01.xlsx"]),
    data=st.data(),
)
def test_the_import_page_shows_a_preview_or_says_what_is_wrong(sent, name, data, desk):
    if isinstance(sent, str):
        fields = {"rows": sent.encode(errors="surrogatepass")}
    else:
        fields = {"file": SimpleUploadedFile(name, sent)}
    with transaction.atomic():
        answer = desk.post("/admin/lists/import/", fields)
        if answer.status_code == 302:
            preview = Preview(desk, desk.get(answer.url))
            names = st.sampled_from(sorted(preview.fields.keys() - {"csrfmiddlewaretoken"}))
            typed = st.sampled_from([*AWKWARD, *Field]).filter(lambda text: text != "\ud800")
            preview = preview.send(data.draw(st.dictionaries(names, st.none() | typed, max_size=3)))
            if "add" in preview.buttons:
                promised = len(preview.response.context["plan"].newcomers)
                preview.add()
                assert Member.objects.count() - 1 == promised
        else:
            assert answer.context["form"].errors
        event(f"added {Member.objects.count() - 1}")
        transaction.set_rollback(True)
