"""A sheet of felt, and the things that are put on it. Lengths are in the picture's pixels."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from accounts.avatars.discs import as_disc
from games.rules.cards import Rank, Suit
from gorbclub.web.previews import lettering
from gorbclub.web.previews.posters import HEIGHT, WIDTH, LetteredCard

Point = tuple[float, float]
Box = tuple[float, float, float, float]

SCALE = 2
"""Pillow's shapes have jagged edges, so all is drawn this much larger and then reduced."""
CARDS = Path(__file__).with_name("cards.png")
"""Made by `scripts/draw-cards`."""

# The colours of core/assets/base.css.
FELT_LIT, FELT, FELT_DARK, PLATE = "#24704f", "#1c5a41", "#0d2c20", "#10231b"
CREAM, FAINT, GOLD, ON_GOLD = "#fbf6e9", "#cfc6b2", "#f0c35c", "#2b2105"
SILVER, BRONZE, WOOD = "#cfd4d9", "#dea271", "#5b3a21"
CARD_PAPER, TRUMP_PAPER, BLACK_SUIT, RED_SUIT = "#fffdf7", "#ffeeb8", "#1d1b20", "#c4232b"


class Canvas:
    def __init__(self, faces: Mapping[str, bytes | str]) -> None:
        self._faces = faces
        light = Image.radial_gradient("L").crop((0, 64, 186, 192))  # the lamp hangs over the art
        felt = ImageOps.colorize(light, FELT_LIT, FELT_DARK, whitepoint=200)
        self._image = felt.resize(_scaled(WIDTH, HEIGHT), Image.Resampling.BILINEAR)
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def as_jpeg(self) -> bytes:
        # WhatsApp shows no picture much above 300 KB, which a PNG of felt and photos would pass.
        self._image.reduce(SCALE).save(output := BytesIO(), "JPEG", quality=90, subsampling=0)
        return output.getvalue()

    def box(
        self, box: Box, radius: float, fill: str | None, edge: str | None = None, width: int = 2
    ) -> None:
        corners = (*_scaled(*box[:2]), *_scaled(*box[2:]))
        self._pen.rounded_rectangle(corners, radius * SCALE, fill, edge, width * SCALE)

    def circle(
        self, at: Point, side: float, fill: str | None, edge: str | None = None, width: int = 2
    ) -> None:
        self._pen.circle(_scaled(*at), side * SCALE / 2, fill, edge, width * SCALE)

    def polygon(self, points: list[Point], fill: str) -> None:
        self._pen.polygon([_scaled(*point) for point in points], fill)

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: str = CREAM,
        weight: int = lettering.REGULAR,
        anchor: str = "ms",
    ) -> None:
        self._pen.text(_scaled(*at), text, colour, lettering.font(size * SCALE, weight), anchor)

    def picture(self, at: Point, side: int, content: bytes) -> None:
        with Image.open(BytesIO(content)) as opened:
            self._put(ImageOps.contain(opened.convert("RGBA"), _scaled(side, side)), at)

    def face(self, at: Point, side: int, face: str, ring: str = CREAM) -> None:
        self.circle((at[0], at[1] + side / 20), side * 1.1, "#00000040")
        self.circle(at, side * 1.07 + 2, ring)
        self._put(as_disc(self._faces[face], side * SCALE), at)

    def card(
        self, at: Point, width: int, shown: LetteredCard, angle: float = 0, is_trump: bool = False
    ) -> None:
        size, margin = _scaled(width, width * 1.4), 24 * SCALE
        card = Image.new("RGBA", size)
        paper = TRUMP_PAPER if is_trump else CARD_PAPER
        ImageDraw.Draw(card).rounded_rectangle(
            (0, 0, size[0] - 1, size[1] - 1), size[0] / 12, paper
        )
        card.alpha_composite(_face_of(shown, size))
        card = ImageOps.expand(card, margin).rotate(-angle, Image.Resampling.BICUBIC, expand=True)
        shadow = Image.new("RGBA", card.size)
        blurred = card.getchannel("A").filter(ImageFilter.BoxBlur(5 * SCALE))
        shadow.putalpha(blurred.point(lambda alpha: alpha // 2))
        self._put(shadow, (at[0], at[1] + 3))
        self._put(card, at)

    def _put(self, image: Image.Image, centre: Point) -> None:
        x, y = _scaled(*centre)
        self._image.paste(image, (x - image.width // 2, y - image.height // 2), image)


def _face_of(shown: LetteredCard, size: tuple[int, int]) -> Image.Image:
    rank, suit = shown.card
    with Image.open(CARDS) as sheet:
        width, height = sheet.width // len(Rank), sheet.height // len(Suit)
        left, top = list(Rank).index(rank) * width, list(Suit).index(suit) * height
        face = sheet.crop((left, top, left + width, top + height))
    face = face.resize(size, Image.Resampling.LANCZOS)
    unit = face.width / 100
    colour = RED_SUIT if suit in (Suit.HEARTS, Suit.DIAMONDS) else BLACK_SUIT
    font = lettering.font(round(unit * (21 if rank is Rank.TEN else 25)), lettering.BOLD)
    for _corner in range(2):
        ImageDraw.Draw(face).text((14.5 * unit, 25 * unit), shown.letter, colour, font, "ms")
        face = face.rotate(180)
    return face


def _scaled(x: float, y: float) -> tuple[int, int]:
    return round(x * SCALE), round(y * SCALE)
