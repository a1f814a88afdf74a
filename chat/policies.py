"""What chat needs to know from whatever a room belongs to."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable

from django_stubs_ext import StrOrPromise


class RoomPolicy(ABC):
    kind: str
    label: StrOrPromise
    players_talk: bool
    """Whether those in play talk among themselves. If not, the room is shut to them."""

    @abstractmethod
    def find(self, address: str) -> int | None:
        """The subject that a socket's address names, if it has a chat."""

    @abstractmethod
    def in_play(self, subjects: Collection[int]) -> Iterable[tuple[int, int]]:
        """A (subject, player id) pair for each player who must not hear spectators just now."""

    @abstractmethod
    def played_by(self, player_id: int) -> Iterable[int]:
        """The subjects at which this player is in play."""

    @abstractmethod
    def hushed(self) -> Iterable[int]:
        """The subjects of which `is_hushed` is true."""

    @abstractmethod
    def is_hushed(self, subject: int) -> bool:
        """Whether spectators may neither write nor read. It may change only as `in_play` does."""

    def is_spectator(self, subject: int, player_id: int) -> bool:
        """Whether what this player says now is kept from those in play."""
        return player_id not in self.players([subject])[subject]

    def players(self, subjects: Collection[int]) -> defaultdict[int, list[int]]:
        found = defaultdict(list)
        for subject, player_id in sorted(self.in_play(subjects)):
            found[subject].append(player_id)
        return found
