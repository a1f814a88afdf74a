import re

import polib
import pytest
from django.conf import settings
from django.utils import translation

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


def test_russian_plurals():
    with translation.override("ru"):
        said = [
            translation.ngettext("%(players)s player", "%(players)s players", n) % {"players": n}
            for n in (1, 2, 5, 11, 21)
        ]
    assert said == ["1 игрок", "2 игрока", "5 игроков", "11 игроков", "21 игрок"]
