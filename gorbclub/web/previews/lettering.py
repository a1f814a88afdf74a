"""Fitting members' words into a picture, whatever their length and alphabet."""

import unicodedata
from functools import cache, lru_cache

import fontpkg
from PIL import ImageFont

REGULAR, BOLD = 450, 700
_NO_SUCH_CHARACTER = "\uffff"


@lru_cache(maxsize=64)
def font(size: int, weight: int = REGULAR) -> ImageFont.FreeTypeFont:
    made = ImageFont.truetype(fontpkg.path("Noto Serif"), size)
    made.set_variation_by_axes([weight, 100])
    return made


def drawable(text: str) -> str:
    """Leave out what the font would draw as a box, such as emoji, and piles of accents."""
    composed = unicodedata.normalize("NFC", text)
    kept = (each if _has_glyph(each) else " " for each in composed if not _is_invisible(each))
    return " ".join("".join(kept).split())


def fit(text: str, width: float, sizes: range, weight: int, rows: int = 1) -> tuple[int, list[str]]:
    """Return the first of `sizes` at which the text fits, and its lines. The last size cuts it."""
    paragraphs = [drawable(each).split() for each in text.splitlines()]
    for size in sizes:
        sized = font(size, weight)
        lines = [line for words in paragraphs for line in _wrapped(words, sized, width)]
        if len(lines) <= rows and all(sized.getlength(line) <= width for line in lines):
            return size, lines
    if len(lines) > rows:
        lines[rows - 1 :] = [" ".join(lines[rows - 1 :])]
    return size, [_cut(line, sized, width) for line in lines]


def _wrapped(words: list[str], sized: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and sized.getlength(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _cut(line: str, sized: ImageFont.FreeTypeFont, width: float) -> str:
    if sized.getlength(line) <= width:
        return line
    while line and sized.getlength(f"{line}…") > width:
        line = line[:-1]
    return f"{line.rstrip(' ,.·-')}…"


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    """Pillow cannot list a font's characters, so this compares with the box for a missing one."""
    return not character.isspace() and bytes(font(24).getmask(character)) != _box()


@cache
def _box() -> bytes:
    return bytes(font(24).getmask(_NO_SUCH_CHARACTER))
