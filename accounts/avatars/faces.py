"""The club's own faces. They are drawn in one file, so a page needs one request for them all."""

from functools import cache, lru_cache

from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import pgettext_lazy

DRAWINGS = "site/faces.svg"
"""The static file. It has a `<view>` for each face, side by side in the order of `Face`."""


class Face(models.TextChoices):
    FOX = "fox", pgettext_lazy("a face", "Fox")
    BEAR = "bear", pgettext_lazy("a face", "Bear")
    HARE = "hare", pgettext_lazy("a face", "Hare")
    OWL = "owl", pgettext_lazy("a face", "Owl")
    FROG = "frog", pgettext_lazy("a face", "Frog")
    CAT = "cat", pgettext_lazy("a face", "Cat")
    ROOSTER = "rooster", pgettext_lazy("a face", "Rooster")
    WOLF = "wolf", pgettext_lazy("a face", "Wolf")
    HEDGEHOG = "hedgehog", pgettext_lazy("a face", "Hedgehog")
    GOLDFISH = "goldfish", pgettext_lazy("a face", "Goldfish")
    HORSE = "horse", pgettext_lazy("a face", "Little humpbacked horse")
    MOUSE = "mouse", pgettext_lazy("a face", "Mouse")
    SWAN = "swan", pgettext_lazy("a face", "Swan")
    RAVEN = "raven", pgettext_lazy("a face", "Raven")
    KOLOBOK = "kolobok", pgettext_lazy("a face", "Kolobok")
    DRAGON = "dragon", pgettext_lazy("a face", "Dragon")
    TSAR = "tsar", pgettext_lazy("a face", "Tsar")
    VASILISA = "vasilisa", pgettext_lazy("a face", "Vasilisa")
    BOGATYR = "bogatyr", pgettext_lazy("a face", "Bogatyr")
    MATRYOSHKA = "matryoshka", pgettext_lazy("a face", "Matryoshka")
    JESTER = "jester", pgettext_lazy("a face", "Jester")
    YAGA = "yaga", pgettext_lazy("a face", "Baba Yaga")
    FROST = "frost", pgettext_lazy("a face", "Father Frost")
    SNOW_MAIDEN = "snow_maiden", pgettext_lazy("a face", "Snow Maiden")


_DEFAULTS = Face.values[:16]
"""These are not people, so nobody is given a gender. Changing them changes everybody's face."""


def default_for(player_id: int) -> str:
    return _DEFAULTS[player_id % len(_DEFAULTS)]


@cache
def url_of(face: str) -> str:
    """Addresses are kept, since a table's view asks for each seat's after every trick."""
    return f"{static(DRAWINGS)}#{face}"


@lru_cache(maxsize=4096)
def photo_url(player_id: int, digest: str) -> str:
    return reverse("photo", args=[player_id, digest])
