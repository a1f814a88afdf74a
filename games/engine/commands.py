"""What a player can ask of a table. The socket and the API are both built from this list."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from games.engine import moves
from games.engine.changes import StepService
from games.fairness import contributions
from games.house_bots import LEVELS
from games.lifecycle import casual
from games.rules.cards import DECK, Call, parse_action
from games.rules.hand import MAX_PLAYERS


class Sender(NamedTuple):
    player_id: int | None
    by_token: bool = False


@dataclass(frozen=True)
class Field:
    kind: type[int] | type[str]
    choices: Collection[Any] | None = None
    about: str | None = None
    is_optional: bool = False
    pattern: str | None = None
    """For the schema. The service checks it."""


@dataclass(frozen=True)
class Command:
    about: str
    job: Callable[..., Callable[[], Any]]
    """Given the table's id, the sender and the fields, it returns work for the writer."""
    fields: Mapping[str, Field] = field(default_factory=dict)
    body: str = ""
    """The schema's name for the fields."""


def _job_of(service: Callable[..., Any]) -> Callable[..., Callable[[], Any]]:
    later = service.later if isinstance(service, StepService) else partial(partial, service)
    return lambda table_id, sender, **fields: later(table_id, sender.player_id, **fields)


def _move(table_id: int, sender: Sender, **sent: Any) -> Callable[[], int]:
    move = moves.MoveRequest(
        sent["id"], sent["version"], parse_action(sent["action"]), sender.by_token
    )
    return moves.make_move.later(table_id, sender.player_id, move)


COMMAND_ID = Field(str)
_CHAIR = partial(Field, int, range(MAX_PLAYERS), "From 0, clockwise.")
_HEX = partial(Field, str, pattern="^[0-9a-f]{64}$")

COMMANDS = {
    "move": Command(
        "Play a card or call trump. The answer comes once it is committed.",
        _move,
        {
            "id": COMMAND_ID,
            "version": Field(int, range(2**63), "That of the view that you are answering."),
            "action": Field(str, dict.fromkeys(map(str, (*Call, *DECK)))),
        },
        "Move",
    ),
    "back": Command("Take your seat back from the clock.", _job_of(moves.come_back)),
    "contribute": Command(
        "Add to the next shuffle.",
        _job_of(contributions.contribute),
        {
            "commitment": _HEX(about="From the view's `next_deal`."),
            "randomness": _HEX(about="32 random bytes, as 64 lower-case hex digits."),
        },
        "Contribution",
    ),
    "sit": Command(
        "Buy in at a casual table.", _job_of(casual.sit), {"chair": _CHAIR(is_optional=True)}, "Sit"
    ),
    "sit_out": Command(
        "Keep your chair, but be dealt out from the next hand.", _job_of(casual.sit_out)
    ),
    "leave": Command(
        "Take your stack back, once any hand of yours has ended.", _job_of(casual.leave)
    ),
    "stay": Command(
        "Be dealt in again, after sitting out or asking to leave.", _job_of(casual.stay)
    ),
    "top_up": Command(
        "Refill your stack to the buy-in, as far as you can pay.", _job_of(casual.top_up)
    ),
    "pay_in": Command(
        "Pay a share of the carried bank, to be dealt in sooner.", _job_of(casual.pay_in)
    ),
    "add_bot": Command(
        "Seat a house bot, and pay its buy-in.",
        _job_of(casual.add_bot),
        {"level": Field(str, LEVELS), "chair": _CHAIR()},
        "NewBot",
    ),
    "remove_bot": Command(
        "Send away a bot that you added.",
        _job_of(casual.remove_bot),
        {"chair": _CHAIR()},
        "BotChair",
    ),
    "rematch": Command(
        "Sit at a new table like this closed one. The answer is the new table's view.",
        _job_of(casual.rematch),
    ),
}
