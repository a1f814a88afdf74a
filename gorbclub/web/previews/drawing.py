"""Lays a poster out: its words on the left, and its art on the right."""

from collections.abc import Mapping
from math import cos, radians, sin

from gorbclub.web.previews.canvas import (
    BRONZE,
    CREAM,
    FAINT,
    FELT_LIT,
    GOLD,
    ON_GOLD,
    PLATE,
    SILVER,
    WOOD,
    Canvas,
    Point,
)
from gorbclub.web.previews.lettering import BOLD, REGULAR, drawable, fit, font
from gorbclub.web.previews.posters import (
    HEIGHT,
    WIDTH,
    Company,
    Fan,
    Person,
    Podium,
    Portrait,
    Poster,
)

FRAME = 18
LEFT, COLUMN = 64, 490
"""Where the words begin, and how wide they may be."""
MIDDLE = 868
"""The middle of the art."""
METALS = {1: GOLD, 2: SILVER, 3: BRONZE}
STEP_COLUMNS: dict[int, list[float]] = {1: [0], 2: [-0.5, 0.5], 3: [0, -1, 1]}
"""Where each step stands, counted from the middle, by the number of steps."""


def draw(poster: Poster, logo: bytes, faces: Mapping[str, bytes | str]) -> bytes:
    """Return a JPEG. `faces` holds the `Player.avatar_source` for each face on the poster."""
    canvas = Canvas(faces)
    canvas.box((FRAME, FRAME, WIDTH - FRAME, HEIGHT - FRAME), 18, None, f"{GOLD}70")
    canvas.picture((LEFT + 30, 84), 60, logo)
    _line(canvas, (LEFT + 76, 95), poster.club, COLUMN - 76, 30, CREAM, BOLD, "ls")
    _words(canvas, poster)
    _figures(canvas, poster)
    match poster.art:
        case Podium():
            _podium(canvas, poster.art)
        case Company():
            _company(canvas, poster.art)
        case Fan():
            _fan(canvas, poster.art)
        case Portrait():
            _portrait(canvas, poster.art)
    return canvas.as_jpeg()


def _words(canvas: Canvas, poster: Poster) -> None:
    kicker, title = poster.kicker, poster.title
    if not any(map(str.isalnum, drawable(title))):  # it is all in an alphabet that the font lacks
        kicker, title = "", kicker
    size, titles = fit(title, COLUMN, range(72, 50, -4), BOLD, rows=2)
    if "".join(titles).count("…") > title.count("…"):
        size, titles = fit(title, COLUMN, range(56, 30, -4), BOLD, rows=3)
    small, details = fit(poster.detail, COLUMN, range(30, 24, -2), REGULAR, rows=2)
    rows = [(kicker.upper(), 24, GOLD, BOLD, 38)] if kicker else []
    rows += [(line, size, CREAM, BOLD, round(size * 1.16)) for line in titles]
    rows += [("", small, FAINT, REGULAR, 14)]
    rows += [(line, small, FAINT, REGULAR, round(small * 1.35)) for line in details]
    y = (296 if poster.figures else 335) - sum(row[-1] for row in rows) / 2
    for text, size, colour, weight, height in rows:
        _line(canvas, (LEFT, y + size * 0.9), text, COLUMN, size, colour, weight, "ls")
        y += height


def _figures(canvas: Canvas, poster: Poster) -> None:
    x: float = LEFT
    for value, label, _is_count in poster.figures:
        width = max(font(52, BOLD).getlength(value), font(24).getlength(label))
        if x + width <= LEFT + COLUMN + 20:
            canvas.text((x, 530), value, 52, GOLD, BOLD, "ls")
            canvas.text((x, 566), label, 24, FAINT, anchor="ls")
        x += width + 44


def _podium(canvas: Canvas, podium: Podium) -> None:
    width, floor = 186, HEIGHT - 52
    for column, (place, person) in zip(STEP_COLUMNS[len(podium.steps)], podium.steps, strict=True):
        x, metal = MIDDLE + column * (width + 4), METALS[place]
        top = floor - {1: 210, 2: 150, 3: 108}[place]
        canvas.box((x - width / 2, top, x + width / 2, floor), 12, metal)
        canvas.box((x - width / 2, top, x + width / 2, top + 14), 7, "#ffffff55")
        size = 104 if place == 1 else 72
        canvas.text((x, (top + floor) / 2 + size * 0.4), str(place), size, ON_GOLD, BOLD)
        size, lines = fit(person.name, width - 10, range(30, 18, -2), BOLD, rows=2)
        y: float = top - 18
        for line in reversed(lines):
            canvas.text((x, y), line, size, CREAM, BOLD)
            y -= size * 1.15
        side = 156 if place == 1 else 124
        if place == 1:
            _crown(canvas, (x, y - side - 14))
        canvas.face((x, y - side / 2 - 10), side, person.face, metal)


def _crown(canvas: Canvas, base: Point) -> None:
    tips = [(-44, -42), (0, -56), (44, -42)]
    outline = [(-34, 4), tips[0], (-19, -22), tips[1], (19, -22), tips[2], (34, 4)]
    canvas.polygon([(base[0] + x, base[1] + y) for x, y in outline], GOLD)
    for x, y in tips:
        canvas.circle((base[0] + x, base[1] + y), 12, GOLD)


def _company(canvas: Canvas, company: Company) -> None:
    y, across, down, side = 302, 208, 190, 100
    canvas.circle((MIDDLE, y + 10), 420, "#00000040")
    canvas.circle((MIDDLE, y), 410, FELT_LIT, WOOD, 16)
    canvas.circle((MIDDLE, y), 340, None, f"{GOLD}50")
    if company.middle:
        _line(canvas, (MIDDLE, y + 16), company.middle.value, 220, 72, GOLD, BOLD)
        _line(canvas, (MIDDLE, y + 52), company.middle.label, 220, 24, CREAM)
    blanks = [f"+{company.more}"] * bool(company.more) + ["?"] * company.free_chairs
    chairs: list[Person | str] = [*company.people, *blanks]
    for number, chair in enumerate(chairs):
        angle = radians(360 * number / len(chairs))
        at = (MIDDLE + across * sin(angle), y - down * cos(angle))
        if isinstance(chair, str):
            canvas.circle(at, side + 8, PLATE, GOLD, 3)
            _line(canvas, (at[0], at[1] + 13), chair, side - 14, 38, GOLD, BOLD)
        else:
            canvas.face(at, side, chair.face)
            _name_plate(canvas, (at[0], at[1] + side / 2 + 12), chair.name)


def _name_plate(canvas: Canvas, at: Point, name: str) -> None:
    size, lines = fit(name, 146, range(22, 16, -2), BOLD)
    for line in lines:
        half = font(size, BOLD).getlength(line) / 2 + 12
        canvas.box((at[0] - half, at[1] - 18, at[0] + half, at[1] + 18), 18, PLATE)
        canvas.text((at[0], at[1] + size * 0.36), line, size, CREAM, BOLD)


def _fan(canvas: Canvas, fan: Fan) -> None:
    count = len(fan.cards)
    width, y, spread = (190, 384, 40) if fan.trump else (230, 312, 32)
    for number, shown in enumerate(fan.cards):
        angle = spread * (number / (count - 1) - 0.5) * min(1, count / 3)
        at = (MIDDLE + 440 * sin(radians(angle)), y + 440 * (1 - cos(radians(angle))))
        is_trump = fan.trump is not None and shown.card.suit is fan.trump[0].card.suit
        canvas.card(at, width, shown, angle, is_trump)
    if fan.holder:
        canvas.face((MIDDLE - 190, 134), 124, fan.holder.face, GOLD)
        size, lines = fit(fan.holder.name, 256, range(34, 22, -2), BOLD, rows=2)
        for number, line in enumerate(lines):
            y = round(146 + (number - (len(lines) - 1) / 2) * size * 1.15)
            canvas.text((MIDDLE - 108, y), line, size, CREAM, BOLD, "ls")
    _line(canvas, (MIDDLE, 214), fan.caption, 300, 28, FAINT)
    if fan.trump:
        canvas.card((1090, 120), 92, fan.trump[0], is_trump=True)
        canvas.text((1090, 214), fan.trump[1], 22, FAINT)


def _portrait(canvas: Canvas, portrait: Portrait) -> None:
    won = [(place, count) for place, count in enumerate(portrait.medals, 1) if count]
    y = 258 if won else HEIGHT / 2
    canvas.circle((MIDDLE, y), 384, None, f"{GOLD}50")
    canvas.face((MIDDLE, y), 320, portrait.face, GOLD)
    for number, (place, count) in enumerate(won):
        x = MIDDLE + (number - (len(won) - 1) / 2) * 176 - 38
        canvas.circle((x, 526), 76, METALS[place])
        canvas.circle((x, 526), 62, None, f"{ON_GOLD}50")
        canvas.text((x, 540), str(place), 40, ON_GOLD, BOLD)
        _line(canvas, (x + 46, 539), f"×{count}", 86, 36, CREAM, BOLD, "ls")


def _line(
    canvas: Canvas,
    at: Point,
    text: str,
    width: float,
    size: int,
    colour: str,
    weight: int = REGULAR,
    anchor: str = "ms",
) -> None:
    """Write one line, smaller than `size` or cut short if it would not fit."""
    size, lines = fit(text, width, range(size, size * 2 // 3, -2), weight)
    canvas.text(at, "".join(lines), size, colour, weight, anchor)
