"""From a file's bytes to its text."""

import codecs
import re
import unicodedata

from django.utils.translation import gettext as _

from realtime.refusals import Refusal

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# With a head start for the likeliest. General detectors need more text than a few names.
_LEGACY = {
    "windows-1251": 2,
    "windows-1252": 1,
    "koi8-r": 0,
    "cp866": 0,
    "mac-cyrillic": -1,
    "mac-roman": -1,
}
_SAMPLE_LINES = 200
_WORD = re.compile(r"[A-Za-z]*(?:[^\x00-\x7f][A-Za-z]*)+")
_PUNCTUATION = re.compile(r"[\xa0«»№]|[“„](?=[A-ZА-Я])|[”–—…](?!\w)|(?<=[A-Za-z])’(?=[A-Z])")
_COMMON = "оеаинтсрвлкмдéèáàíóúäöüñç"
_RARE = "ъщїє"
_RUSSIAN = re.compile("[а-яёіїє]+")
_UTF8_WORD = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that was a guess."""
    declared = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding, guess = declared or _unmarked_unicode(data), ""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if declared or _UTF8_WORD.search(data):
            line = error.object[: error.start].count(b"\n") + 1
            message = _(
                "Row %(row)d is damaged, or is in another encoding than the rest."
                " Type it again, and save the file as xlsx or CSV UTF-8."
            )
            raise Refusal("mixed_encodings", message % {"row": line}) from None
        sample = b"\n".join(_lines_beyond_ascii(data))[: _SAMPLE_LINES * 100]
        guess = max(_LEGACY, key=lambda e: _LEGACY[e] + _likeness(sample.decode(e, "replace")))
        text = data.decode(guess, "replace")
    text = text.rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS
    if _BINARY.search(text):
        raise not_a_list()
    return text, guess


def not_a_list() -> Refusal:
    message = _("This file is damaged, or is not CSV, TSV or xlsx. Save the list as one of those.")
    return Refusal("unreadable", message)


def _unmarked_unicode(data: bytes) -> str:
    """In UTF-16 every other byte of Latin or Russian text is 0 or 4."""
    for encoding, high_bytes in (("utf-16-le", data[1:200:2]), ("utf-16-be", data[:200:2])):
        if high_bytes.count(0) + high_bytes.count(4) > len(high_bytes) / 2:
            return encoding
    return "utf-8"


def _lines_beyond_ascii(data: bytes) -> list[bytes]:
    return [line[:1000] for line in data.splitlines() if not line.isascii()][:_SAMPLE_LINES]


def _likeness(text: str) -> int:
    """How much the words look like Russian or West European ones."""
    return sum(map(_word_likeness, _WORD.findall(_PUNCTUATION.sub(" ", text))))


def _word_likeness(word: str) -> int:
    lower = word.lower()
    beyond_ascii = [letter for letter in lower if not letter.isascii()]
    is_latin = all(unicodedata.name(letter, "").startswith("LATIN") for letter in beyond_ascii)
    is_accented = is_latin and len(beyond_ascii) <= (len(word) + 1) // 2 < len(word)
    if not (is_accented or _RUSSIAN.fullmatch(lower)):
        return -3 * len(beyond_ascii)
    # The wrong Russian encoding still gives Russian letters, but rare ones and in the wrong case.
    letters = sum(1 + (letter in _COMMON) - 2 * (letter in _RARE) for letter in beyond_ascii)
    if word.istitle():
        return letters + 3
    if word.islower():
        return letters + 1
    return letters if word.isupper() else -len(beyond_ascii)
