"""The interface by which an app gives its objects chat rooms."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable

from django_stubs_ext import StrOrPromise


class RoomPolicy(ABC):
    """The rules for one kind of room, such as a table's or a tournament's.

    A `subject` is the id of the object that a room belongs to. A room is "hushed" while spectators
    may neither read nor write in it.
    """

    kind: str
    """Stored in `Room.kind`."""
    label: StrOrPromise
    players_talk: bool
    """Whether players may chat with each other during play. If not, they cannot write then."""

    @abstractmethod
    def find(self, address: str) -> int | None:
        """The subject that a part of a URL names, or None if there is no such room."""

    @abstractmethod
    def in_play(self, subjects: Collection[int]) -> Iterable[tuple[int, int]]:
        """A (subject, player id) pair for each player who must not see spectators' lines now."""

    @abstractmethod
    def played_by(self, player_id: int) -> Iterable[int]:
        """The subjects at which this player is in play."""

    @abstractmethod
    def hushed(self) -> Iterable[int]:
        """The subjects for which `is_hushed` is true."""

    @abstractmethod
    def is_hushed(self, subject: int) -> bool:
        """Whether the room is closed to spectators. It may change only when `in_play` does."""

    def is_spectator(self, subject: int, player_id: int) -> bool:
        """Whether what this player writes now is hidden from those in play."""
        return player_id not in self.players([subject])[subject]

    def players(self, subjects: Collection[int]) -> defaultdict[int, list[int]]:
        """The result of `in_play`, as sorted player ids by subject."""
        found = defaultdict(list)
        for subject, player_id in sorted(self.in_play(subjects)):
            found[subject].append(player_id)
        return found
