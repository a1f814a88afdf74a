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
from gorbclub.api.fields import command_id, one_of, text, whole
from gorbclub.api.serializers import Serializer
from gorbclub.api.table_serializers import TableViewSerializer
from gorbclub.api.tables import TableBaseView, table_id
from realtime import metrics


class MoveSerializer(Serializer):
    id = command_id()
    version = whole("That of the view that you are answering.", min_value=0)
    action = one_of(map(str, (*Call, *DECK)))


class MoveMadeSerializer(Serializer):
    version = whole("The table's, just after the move.")


class MoveView(TableBaseView):
    @extend_schema(request=MoveSerializer, responses=MoveMadeSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Play a card or call trump. The answer comes once it is committed."""
        pk, player_id, sent = table_id(code), self.member.player_id, self.validated(MoveSerializer)
        action, by_token = parse_action(sent["action"]), request.auth is not None
        command = moves.Command(sent["id"], sent["version"], action, by_token)
        with metrics.MOVE_SECONDS.time():
            made = self.write_returning(partial(moves.make_move, pk, player_id, command))
        attendance.note_request(pk, player_id)
        return Response({"version": made})


class RematchView(TableBaseView):
    @extend_schema(request=None, responses={201: TableViewSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Sit at a new table like this closed one. The answer is the new table's view."""
        pk, player_id = table_id(code), self.member.player_id
        return self.opened(self.write_returning(lambda: casual.rematch(pk, player_id).table.code))


def _chair(**more: Any) -> Any:
    return whole("From 0, clockwise.", min_value=0, max_value=MAX_PLAYERS - 1, **more)


class SitSerializer(Serializer):
    chair = _chair(null=True, default=None)


class NewBotSerializer(Serializer):
    level = one_of(LEVELS)
    chair = _chair()


class BotChairSerializer(Serializer):
    chair = _chair()


def _hex(about: str) -> Any:
    return text(about, validators=[RegexValidator("^[0-9a-f]{64}$")])


class ContributionSerializer(Serializer):
    commitment = _hex("From the view's `next_deal`.")
    randomness = _hex("32 random bytes, as 64 lower-case hex digits.")


def _command(
    name: str, service: Callable[..., object], summary: str, body: type[Serializer] | None = None
) -> URLPattern:
    """The fields of `body` are named for the service's arguments."""

    class CommandView(TableBaseView):
        about = summary

        @extend_schema(request=body, responses=TableViewSerializer)
        def post(self, request: Request, code: str) -> Response:
            pk, arguments = table_id(code), self.validated(body) if body else {}
            self.write(partial(service, pk, self.viewer_id, **arguments))
            return self.seen(pk)

    return path(f"tables/<slug:code>/{name}/", CommandView.as_view())


urlpatterns = [
    path("tables/<slug:code>/move/", MoveView.as_view()),
    _command("back", moves.come_back, "Take your seat back from the clock."),
    _command(
        "contribute", contributions.contribute, "Add to the next shuffle.", ContributionSerializer
    ),
    _command("sit", casual.sit, "Buy in at a casual table.", SitSerializer),
    _command("sit-out", casual.sit_out, "Keep your chair, but be dealt out from the next hand."),
    _command("leave", casual.leave, "Take your stack back, once any hand of yours has ended."),
    _command("stay", casual.stay, "Be dealt in again, after sitting out or asking to leave."),
    _command("top-up", casual.top_up, "Refill your stack to the buy-in, as far as you can pay."),
    _command("pay-in", casual.pay_in, "Pay a share of the carried bank, to be dealt in sooner."),
    _command("add-bot", casual.add_bot, "Seat a house bot, and pay its buy-in.", NewBotSerializer),
    _command(
        "remove-bot", casual.remove_bot, "Send away a bot that you added.", BotChairSerializer
    ),
    path("tables/<slug:code>/rematch/", RematchView.as_view()),
]
