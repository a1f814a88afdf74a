import re
import tomllib

import polib
import pytest
from django.conf import settings
from django.utils import translation

from tests.support import marked_strings
from tests.support.marked_strings import Marked, Unreadable
from tests.support.server import ROOT

CATALOGUES = [
    settings.LOCALE_PATHS[0] / f"ru/LC_MESSAGES/{name}.po" for name in ("django", "djangojs")
]


def russian(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
class TestCatalogue:
    def test_every_string_is_translated_with_its_placeholders(self, path):
        for entry in polib.pofile(path):
            assert entry.translated(), entry.msgid
            wanted = set(re.findall(r"%\(\w+\)", entry.msgid_plural or entry.msgid))
            for text in russian(entry):
                assert set(re.findall(r"%\(\w+\)", text)) == wanted, entry.msgid

    def test_the_compiled_copy_is_up_to_date(self, path):
        def texts(catalogue):
            return {(entry.msgctxt, entry.msgid): russian(entry) for entry in catalogue}

        assert texts(polib.mofile(str(path.with_suffix(".mo")))) == texts(polib.pofile(path))


READERS = {
    ".py": (marked_strings.in_python, CATALOGUES[0]),
    ".html": (marked_strings.in_template, CATALOGUES[0]),
    ".txt": (marked_strings.in_template, CATALOGUES[0]),
    ".js": (marked_strings.in_script, CATALOGUES[1]),
}
MARKED_ELSEWHERE = {
    # The formats import no Django, so they mark their words with `gettext_noop`.
    ("tournaments/admin/forms.py", "gettext(text)"),
    ("tournaments/pages/sections.py", "gettext(format_rules.summary)"),
    ("tournaments/models/terms.py", "_(each.name)"),
    ("tournaments/models/terms.py", "gettext(reason)"),
}


def test_every_marked_string_is_in_its_catalogue():
    known = {path: {(e.msgctxt, e.msgid) for e in polib.pofile(path)} for path in CATALOGUES}
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["mypy"]["packages"]
    folders = (*packages, "templates")
    files = [path for each in folders for path in (ROOT / each).rglob("*.*")]
    files = [path for path in files if path.parent.name != "bundles"]
    missing, unreadable = set(), set()
    for path in (path for path in files if path.suffix in READERS):
        (read, catalogue), name = READERS[path.suffix], path.relative_to(ROOT).as_posix()
        for found in read(path.read_text()):
            if isinstance(found, Unreadable):
                unreadable.add((name, found.source))
            elif found not in known[catalogue]:
                missing.add((name, found.text))
    assert unreadable == MARKED_ELSEWHERE, "mark a literal string, and lazily outside a function"
    assert missing == set(), "run scripts/translate, which cannot see into f-strings or aliases"


def test_every_template_is_of_a_kind_that_strings_are_gathered_from():
    assert {path.suffix for path in (ROOT / "templates").rglob("*.*")} <= {".html", ".txt"}


@pytest.mark.parametrize(
    ("suffix", "source", "expected"),
    [
        (".py", """lambda: f"✓ {gettext('here')}" """, Marked(None, "here")),
        (".py", "from x import gettext_lazy as t; t('a' 'b')", Marked(None, "ab")),
        (".py", "lambda: translation.npgettext('c', 'a', 'b', n)", Marked("c", "a")),
        (".py", "lambda: gettext(f'{n} chips')", Unreadable("gettext(f'{n} chips')")),
        (".py", "lambda: gettext('%d chips' % n)", Unreadable("gettext('%d chips' % n)")),
        (".py", "TITLE = gettext('Club')", Unreadable("gettext('Club')")),
        (".js", '`${a} ${gettext("b")}`', Marked(None, "b")),
        (".js", 'pgettext(\n"c",\n"a" +\n"b",\n)', Marked("c", "ab")),
        (".js", "gettext(`${n} chips`)", Unreadable("gettext(`")),
        (".js", 'gettext("a" + b)', Unreadable('gettext("a" + b')),
        (".html", '{% include "a" with b=_("5%") %}', Marked(None, "5%%")),
        (".html", "{% translate 'a' context 'c' %}", Marked("c", "a")),
        (".html", "{% translate word %}", Unreadable("translate word")),
    ],
)
def test_the_check_sees_each_way_of_marking_a_string(suffix, source, expected):
    read, _catalogue = READERS[suffix]
    assert list(read(source)) == [expected]


def test_russian_plurals():
    with translation.override("ru"):
        said = [
            translation.ngettext("%(players)s player", "%(players)s players", n) % {"players": n}
            for n in (1, 2, 5, 11, 21)
        ]
    assert said == ["1 игрок", "2 игрока", "5 игроков", "11 игроков", "21 игрок"]
