"""Every command that a player can send to a table. The socket and the API are built from this list.

To add one:

1. Write its service, which raises `Refusal` to say no. Copy `moves.come_back`: under `@step()` it
   takes the `LiveTable`, the player's id and the fields, and commits with the moves. One that moves
   chips to or from a wallet takes the table's id instead, as `casual.top_up` does. What you assign
   to the table, a seat or the hand is saved and pushed; set `live.changed` only to push a view when
   no row has changed. To show something new in the view, see `games.engine.table_view`.
2. Add a line to `COMMANDS` below. The command `sit_out` is then the socket message
   `{"type": "sit_out"}` and `POST /api/v1/tables/CODE/sit-out/`, with no more code.
3. Give it a button: any `<button data-command="sit_out">` in `templates/table/` sends it. For every
   table, put it in `bar.html`, and show or hide it in `games/assets/table/bar.js`. A casual seat's
   buttons are in `seat_buttons.js` and `seat_status.js` beside that. Then run `scripts/bundle`,
   and `scripts/translate` for new text.
4. Run `gorbclub spectacular --file docs/openapi.yaml`, and describe the command in
   `docs/programs/api.md` and `sockets.md`. Tests fail until its address is in
   `tests/security/who_may_do_what.txt` and `tests/gorbclub/web/api/test_operations.py` calls it.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from games.engine import moves, readiness
from games.engine.changes import StepService
from games.fairness import contributions
from games.house_bots import LEVELS
from games.lifecycle import casual, practice
from games.models import Table
from games.rules.cards import DECK, Call, parse_action
from games.rules.hand import MAX_PLAYERS


class Sender(NamedTuple):
    """Who sent a command. `player_id` is None for a visitor who has no player."""

    player_id: int | None
    by_token: bool = False


@dataclass(frozen=True)
class Field:
    """One argument of a command, from which the socket and the API both validate it."""

    kind: type[int] | type[str]
    choices: Collection[Any] | None = None
    about: str | None = None
    """Its description in the API's schema."""
    is_optional: bool = False
    pattern: str | None = None
    """A regular expression for the schema and the API. The service must check it too."""


@dataclass(frozen=True)
class Command:
    about: str
    """Its description in the API's schema."""
    job: Callable[..., Callable[[], Any]]
    """Takes the table's id, the sender and the fields, and returns a job for the writer."""
    fields: Mapping[str, Field] = field(default_factory=dict)
    body: str = ""
    """The name of the request body in the API's schema. A command with fields needs one."""


def _job_of(service: Callable[..., Any]) -> Callable[..., Callable[[], Any]]:
    """Make a `Command.job` from a service. One that is a `@step()` can join a batch."""

    def job(table_id: int, sender: Sender, **fields: Any) -> Callable[[], Any]:
        if isinstance(service, StepService):
            return service.later(table_id, sender.player_id, **fields)
        return partial(service, table_id, sender.player_id, **fields)

    return job


def _move_job(table_id: int, sender: Sender, **sent: Any) -> Callable[[], int]:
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
        _move_job,
        {
            "id": COMMAND_ID,
            "version": Field(int, range(2**63), "That of the view that you are answering."),
            "action": Field(str, dict.fromkeys(map(str, (*Call, *DECK)))),
        },
        "Move",
    ),
    "back": Command("Take your seat back from the clock.", _job_of(moves.come_back)),
    "ready": Command(
        "Skip the pause after a hand. It ends once every person there has sent this.",
        _job_of(readiness.mark_ready),
        {"hand_number": Field(int, range(1, 2**63), "That of the hand that has just ended.")},
        "Ready",
    ),
    "set_speed": Command(
        "Set how fast the bots play at your practice table, and at your next ones.",
        _job_of(practice.set_speed),
        {"speed": Field(str, Table.Speed.values)},
        "Speed",
    ),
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
    "remove_guest": Command(
        "As the table's host, send a guest away. Links sent before then seat no more guests.",
        _job_of(casual.remove_guest),
        {"guest_id": Field(int, range(2**63), "The guest's `player_id`.")},
        "Guest",
    ),
    "rematch": Command(
        "Sit at a new table like this closed one. The answer is the new table's view.",
        _job_of(casual.rematch),
    ),
}
