"""Avatars for the pictures that the server draws. This needs no settings or database."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from accounts.avatars.faces import Face

SHEET = Path(__file__).with_name("faces.webp")
"""The faces side by side, as pixels, since Pillow reads no SVG. `scripts/draw-faces` makes it."""


def as_disc(source: bytes | str, side: int) -> Image.Image:
    """Return a `Player.avatar_source` as a round picture with clear corners."""
    if isinstance(source, bytes):
        square = Image.open(BytesIO(source)).convert("RGB")
    else:
        with Image.open(SHEET) as sheet:
            left = Face.values.index(source) * sheet.height
            square = sheet.crop((left, 0, left + sheet.height, sheet.height))
    disc = square.resize((side, side), Image.Resampling.LANCZOS)
    mask = Image.new("L", (4 * side, 4 * side))  # Pillow's own ellipse has a jagged edge
    ImageDraw.Draw(mask).ellipse((0, 0, 4 * side - 1, 4 * side - 1), fill=255)
    disc.putalpha(mask.reduce(4))
    return disc
