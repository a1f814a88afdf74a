"""Seeded nonsense, mixed with sense so that it gets deep, sent to every kind of socket."""

import json
import logging
import random
import re
from collections import Counter
from contextlib import asynccontextmanager

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from django.utils import timezone

from accounts.sign_in import tokens
from accounts.sign_in.sockets import SocketAuthMiddleware
from core import rate_limits
from core.quotas import Quotas
from core.sockets import messages
from core.sockets.admission import ConnectionLimitMiddleware
from core.sockets.consumer import NotFoundConsumer
from games.engine import deadlines
from games.models import Table
from gorbclub.ops import verification
from gorbclub.urls import socket_patterns
from tests.support import club
from tests.support.server import TIMEOUT

ROUTES = {
    str(route.pattern): route.callback.consumer_class
    for route in socket_patterns
    if route.callback.consumer_class is not NotFoundConsumer
}
NUMBERS = [-1, 0, 1, 7, 2**15, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308, float("nan")]
TEXTS = ["", " ", "\0", "a\0b", "\ud800", "\u202e", "Ё" * 301, "٣", "²", "%s", "{0}", "'--", "10H"]
OTHERS = [None, True, False, [], {}, [[]], {"type": "sync"}]
FIELDS = ["type", "id", "version", "action", "chair", "text", "line_id", "player_id", "tables"]


def nonsense(rng):
    kind = rng.randrange(6)
    if kind == 0:
        return [nonsense(rng) for _ in range(rng.randrange(3))]
    if kind == 1:
        return "".join(chr(rng.randrange(rng.choice([128, 0x500, 0x110000]))) for _ in range(5))
    return rng.choice([NUMBERS, TEXTS, TEXTS, OTHERS][kind - 2])


def sense(rng, kinds, view, scene):
    """Every field of every command, since those that a command does not know are ignored."""
    legal = view["you"]["legal"] if isinstance(view.get("you"), dict) else []
    kind = rng.choice(kinds)
    return {
        "type": rng.choice(["move" if legal else kind, kind]),
        "id": str(rng.randrange(200)),
        "version": view.get("version", 1),
        "action": (legal or ["keep"])[0],
        "chair": rng.randrange(5),
        "text": "hello",
        "line_id": (view.get("lines") or [{"id": 1}])[-1]["id"],
        "player_id": rng.choice(scene["players"]),
        "tables": scene["codes"],
    }


def spoiled(rng, command):
    for field in rng.sample(FIELDS, rng.choice([0, 1, 2, 4])):
        command[field] = nonsense(rng)
        if rng.random() < 0.1:
            del command[field]
    text = json.dumps(command)
    at = rng.randrange(len(text))
    garbled = [{"text": text[:at]}, {"text": text[:at] + text[at + 1 :]}, {"bytes": text.encode()}]
    return rng.choice(garbled) if rng.random() < 0.1 else {"text": text}


class Line:
    def __init__(self, application, path, token):
        headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
        scope = {"type": "websocket", "path": path, "headers": headers, "query_string": b"lang=ru"}
        self.ends = ApplicationCommunicator(application, scope)
        self.view = {}

    async def exchange(self, data):
        """Send it, and then a command whose refusal marks the end of the answers."""
        await self.ends.send_input({"type": "websocket.receive", **data})
        await self.ends.send_input({"type": "websocket.receive", "text": '{"type":"","id":"end"}'})
        answers = []
        while True:
            text = (await self.ends.receive_output(TIMEOUT))["text"]
            message = json.loads(text.encode())  # as Daphne must, and a lone surrogate cannot be
            if message.get("id") == "end":
                return answers
            if message["type"] in ("view", "chat"):
                self.view = message
            elif message["type"] in ("ack", "refused"):
                answers.append(message.get("code", "ack"))


@asynccontextmanager
async def lines_to(path, secrets):
    application = ConnectionLimitMiddleware(SocketAuthMiddleware(URLRouter(socket_patterns)))
    lines = []
    for secret in secrets:
        line = Line(application, path, secret)
        await line.ends.send_input({"type": "websocket.connect"})
        if (await line.ends.receive_output(TIMEOUT))["type"] == "websocket.accept":
            lines.append(line)
    yield lines
    for line in lines:
        await line.ends.send_input({"type": "websocket.disconnect", "code": 1000})
        await line.ends.wait(TIMEOUT)


@pytest.fixture
def scene(committing, settings):
    """Two members play in a tournament and two at a casual table. Each pair watches the other."""
    settings.QUOTAS = Quotas(socket_messages_per_second=10**6)
    people = club.members(4)
    cup = club.tournament_of(people[:2], turn_seconds=600)
    club.start_now(cup.pk)
    tables = [*club.open_tables(cup), club.casual_table(people[2:], turn_seconds=600)]
    return {
        "cup": cup.pk,
        "codes": [table.code for table in tables],
        "players": [person.player_id for person in people],
        "secrets": [None, *(tokens.create(person, "fuzzer") for person in people)],
    }


@database_sync_to_async
def move_things_along():
    rate_limits.reset()  # or the services' own limits would answer nearly everything
    for table in Table.objects.filter(due_at__lte=timezone.now()):
        deadlines.meet_deadline(table.pk)


async def test_no_message_makes_any_socket_fail(scene, caplog):
    rng, answers = random.Random(6), Counter()
    for route, consumer in ROUTES.items():
        kinds = ["sync", *consumer().commands()]
        route = re.sub("<int:.*?>", str(scene["cup"]), route)
        for path in dict.fromkeys(re.sub("<.*?>", code, route) for code in scene["codes"]):
            async with lines_to(f"/{path}", scene["secrets"]) as lines:
                for step in range(30 * len(kinds)):
                    if step % 10 == 0:
                        await move_things_along()
                    line = rng.choice(lines)
                    command = sense(rng, kinds, line.view, scene)
                    kind, data = command["type"], spoiled(rng, command)
                    codes = await line.exchange(data)
                    assert "server_error" not in codes, (path, data)
                    answers.update((kind, code) for code in codes)

    assert [each for each in caplog.records if each.levelno >= logging.WARNING] == []
    assert await database_sync_to_async(lambda: list(verification.problems()))() == []
    obeyed = {kind for kind, code in answers if code == "ack"}
    assert obeyed >= {"move", "sit", "leave", "say", "report", "mute", "show", "next"}


async def test_commands_that_wait_behind_a_closing_are_not_run(scene, settings):
    settings.QUOTAS = Quotas(socket_messages_per_second=1)
    async with lines_to(f"/ws/tables/{scene['codes'][1]}/", scene["secrets"][3:4]) as [line]:
        for text in ["{"] * 500 + [messages.encode({"type": "leave", "id": "1"})]:
            await line.ends.send_input({"type": "websocket.receive", "text": text})
        while (output := await line.ends.receive_output(TIMEOUT))["type"] != "websocket.close":
            pass
        assert output["code"] == 4029
    seats = Table.objects.filter(code=scene["codes"][1], seats__left_at=None)
    assert await database_sync_to_async(seats.count)() == 2
