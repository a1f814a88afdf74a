"""The commands of a table's socket, each as a POST."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.validators import RegexValidator
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games import attendance, casual, contributions, moves
from games.house_bots import LEVELS
from games.rules.cards import DECK, Call, parse_action
from games.rules.hand import MAX_PLAYERS
from gorbclub.api.shapes import Shape, command_id, one_of, text, whole
from gorbclub.api.table_shapes import View
from gorbclub.api.tables import AtATable, table_id
from realtime import metrics


class Move(Shape):
    id = command_id()
    version = whole("That of the view that you are answering.", min_value=0)
    action = one_of(map(str, (*Call, *DECK)))


class MoveMade(Shape):
    version = whole("The table's, just after the move.")


class MovesDoor(AtATable):
    @extend_schema(request=Move, responses=MoveMade)
    def post(self, request: Request, code: str) -> Response:
        """Play a card or call trump. The answer comes once it is committed."""
        pk, player_id, sent = table_id(code), self.member.player_id, self.read(Move)
        action, by_token = parse_action(sent["action"]), request.auth is not None
        command = moves.Command(sent["id"], sent["version"], action, by_token)
        with metrics.MOVE_SECONDS.time():
            made = self.make(partial(moves.make_move, pk, player_id, command))
        attendance.note_request(pk, player_id)
        return Response({"version": made})


class RematchDoor(AtATable):
    @extend_schema(request=None, responses=View)
    def post(self, request: Request, code: str) -> Response:
        """Sit at a new table like this closed one. The answer is the new table's view."""
        pk, player_id = table_id(code), self.member.player_id
        return self.view(table_id(self.make(lambda: casual.rematch(pk, player_id).code)))


def _chair(**more: Any) -> Any:
    return whole("From 0, clockwise.", min_value=0, max_value=MAX_PLAYERS - 1, **more)


class Sitting(Shape):
    chair = _chair(null=True, default=None)


class NewBot(Shape):
    level = one_of(LEVELS)
    chair = _chair()


class BotsChair(Shape):
    chair = _chair()


def _hex(about: str) -> Any:
    return text(about, validators=[RegexValidator("^[0-9a-f]{64}$")])


class Contribution(Shape):
    commitment = _hex("From the view's `next_deal`.")
    randomness = _hex("32 random bytes, as 64 lower-case hex digits.")


def _command(
    name: str, service: Callable[..., object], summary: str, body: type[Shape] | None = None
) -> URLPattern:
    """The fields of `body` are named for the service's arguments."""

    class CommandDoor(AtATable):
        about = summary

        @extend_schema(request=body, responses=View)
        def post(self, request: Request, code: str) -> Response:
            pk, arguments = table_id(code), self.read(body) if body else {}
            self.do(partial(service, pk, self.viewer_id, **arguments))
            return self.view(pk)

    return path(f"tables/<slug:code>/{name}/", CommandDoor.as_view())


urlpatterns = [
    path("tables/<slug:code>/move/", MovesDoor.as_view()),
    _command("back", moves.come_back, "Take your seat back from the clock."),
    _command("contribute", contributions.contribute, "Add to the next shuffle.", Contribution),
    _command("sit", casual.sit, "Buy in at a casual table.", Sitting),
    _command("sit-out", casual.sit_out, "Keep your chair, but be dealt out from the next hand."),
    _command("leave", casual.leave, "Take your stack back, once any hand of yours has ended."),
    _command("stay", casual.stay, "Be dealt in again, after sitting out or asking to leave."),
    _command("top-up", casual.top_up, "Refill your stack to the buy-in."),
    _command("pay-in", casual.pay_in, "Pay a share of the carried bank, to be dealt in sooner."),
    _command("add-bot", casual.add_bot, "Seat a house bot, and pay its buy-in.", NewBot),
    _command("remove-bot", casual.remove_bot, "Send away a bot that you added.", BotsChair),
    path("tables/<slug:code>/rematch/", RematchDoor.as_view()),
]
