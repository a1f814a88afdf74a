"""All that a preview's picture shows, as plain values. Equal posters make equal pictures."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rules.cards import Card

WIDTH, HEIGHT = 1200, 630


class Person(NamedTuple):
    name: str
    face: str
    """The avatar's address, which changes whenever the avatar does."""


class Figure(NamedTuple):
    value: str
    label: str
    is_count: bool = False

    def __str__(self) -> str:
        return f"{self.value} {self.label}" if self.is_count else f"{self.label} {self.value}"


class LetteredCard(NamedTuple):
    card: Card
    letter: str
    """The rank as it is printed in the corner, in the club's language."""


@dataclass(frozen=True)
class Podium:
    steps: tuple[tuple[int, Person], ...]
    """At most three, each with their place, best first."""


@dataclass(frozen=True)
class Company:
    """People round a table."""

    people: tuple[Person, ...]
    free_chairs: int = 0
    more: int = 0
    """How many others there is no room to draw."""
    middle: Figure | None = None


@dataclass(frozen=True)
class Fan:
    cards: tuple[LetteredCard, ...]
    holder: Person | None = None
    caption: str = ""
    trump: tuple[LetteredCard, str] | None = None
    """The turned card, and the word for it."""


@dataclass(frozen=True)
class Portrait:
    face: str
    medals: tuple[int, int, int]
    """How many first, second and third places they have."""


@dataclass(frozen=True)
class Poster:
    club: str
    logo: str | None
    """The logo's digest."""
    kicker: str
    """A few words above the title, which say what kind of thing this is."""
    title: str
    detail: str
    figures: tuple[Figure, ...]
    art: Podium | Company | Fan | Portrait
