"""Members on real sockets. They do as the pages do, and write down every answer."""

import json
import random
import threading
import time
from collections import Counter
from dataclasses import dataclass

from websockets.exceptions import WebSocketException

from tests.support.sockets import open_socket

# As in `core/assets/socket.js`.
SILENCE = 10.0
LONGEST_RETRY = 4.0
RESEND = 1.0

TICK = 0.05


@dataclass
class Sent:
    id: str
    table: str
    name: str
    action: str
    answers_version: int
    sendings: int = 0
    made_version: int | None = None
    """From its acknowledgement."""
    web: int | None = None
    """By which its acknowledgement came."""
    refusal: str | None = None


class Line(threading.Thread):
    """A socket that reconnects. When one web process fails it tries the next, as a proxy would."""

    def __init__(self, player, path, web):
        super().__init__(daemon=True)
        self.player, self.path, self.web = player, path, web
        self.rng = random.Random(player.rng.random())
        self.version, self.is_done = 0, False
        self._socket, self._failures, self.is_asking = None, 0, False

    def run(self):
        while self._is_wanted():
            web_servers = self.player.web_servers
            try:
                with open_socket(
                    web_servers[self.web % len(web_servers)],
                    self.path,
                    self.player.session,
                    open_timeout=SILENCE,
                    close_timeout=0,
                    ping_interval=None,
                ) as self._socket:
                    self.is_asking = True  # the state comes first, unasked
                    self.opened()
                    self._listen()
            except (OSError, WebSocketException):
                self.web += 1
                longest = min(LONGEST_RETRY, 0.3 * 2**self._failures)
                self._failures += 1
                time.sleep(longest * self.rng.uniform(0.5, 1))

    def _is_wanted(self):
        return not (self.is_done or self.player.has_left)

    def _listen(self):
        heard_at = time.monotonic()
        while self._is_wanted():
            self.tick()
            try:
                message = json.loads(self._socket.recv(TICK))
            except TimeoutError:
                if time.monotonic() - heard_at > SILENCE:
                    raise
                continue
            heard_at, self._failures = time.monotonic(), 0
            if message["type"] != "beat":
                self.hear(message)
            elif message["version"] != self.version:
                self.is_asking = True
                self.send(type="sync")

    def send(self, **message):
        self._socket.send(json.dumps(message))

    def opened(self):
        pass

    def tick(self):
        pass

    def hear(self, message):
        raise NotImplementedError


class Calls(Line):
    """The member's own socket, which names their table."""

    def hear(self, message):
        if message["type"] == "seat":
            self.version = message["version"]
            path = f"/tables/{message['table']}/"
            if message["table"] and path not in self.player.tables:
                self.player.go_to(path)


class TablePage(Line):
    def __init__(self, player, path, web):
        super().__init__(player, path, web)
        self.view = self.move = self._send_at = None
        self.turn_ends_at = None
        """While it is this player's turn, when it starts to cost their time bank."""

    def opened(self):
        if self.move and self.move.made_version is None:
            self._send_at = 0

    def tick(self):
        if self._send_at is None or time.monotonic() < self._send_at:
            return
        if self.move is None:
            if not self.player.may_move.is_set():
                return
            sent, action = self.player.sent, self.rng.choice(self.view["you"]["legal"])
            name = self.player.name
            self.move = Sent(f"{name}-{len(sent)}", self.path, name, action, self.version)
            sent.append(self.move)
        move, self._send_at = self.move, None
        move.sendings += 1
        self.send(type="move", id=move.id, version=move.answers_version, action=move.action)

    def hear(self, message):
        if message["type"] == "view":
            self._see(message)
        elif self.move is None or message.get("id") != self.move.id:
            return
        elif message["type"] == "ack":
            self.move.made_version = message["version"]
            self.move.web = self.web % len(self.player.web_servers)
        elif message["code"] == "server_error":
            self._send_at = time.monotonic() + RESEND
        else:
            self.move.refusal, self.move = message["code"], None
        self._go_on()

    def _see(self, view):
        if not self.is_asking:
            self.player.pushes[self.web % len(self.player.web_servers)] += 1
        self.is_asking = False
        if view["version"] >= self.version:
            self.view, self.version = view, view["version"]
            is_mine, clock = view["you"] and view["you"]["legal"], view["table"]["clock"]
            self.turn_ends_at = time.monotonic() + clock["turn_ms"] / 1000 if is_mine else None

    def _go_on(self):
        if self.move and (self.move.made_version or float("inf")) <= self.version:
            self.move = None
        if self.move is None and self.view:
            think = self.rng.uniform(0, self.player.thinks_for)
            self._send_at = self.turn_ends_at and time.monotonic() + think
            self.is_done = self.view["table"]["status"] == "closed"


class Player:
    def __init__(self, name, session, web_servers, seed, choose_web, may_move):
        self.name, self.session, self.web_servers = name, session, web_servers
        self.rng = random.Random(f"{seed} {name}")
        self.choose_web, self.may_move = choose_web, may_move
        self.sent, self.tables = [], {}
        self.pushes = Counter()
        """Views that came unasked, by web process."""
        self.thinks_for, self.has_left = 0.0, False
        self.calls = Calls(self, "/me/", choose_web("/me/"))

    def go_to(self, path):
        page = TablePage(self, path, self.choose_web(path))
        self.tables = self.tables | {path: page}
        page.start()


class Players:
    """All of them. The players of one table use different web processes."""

    def __init__(self, sessions, web_servers, seed):
        self.may_move = threading.Event()
        self.may_move.set()
        self._arrivals, self._lock = Counter(), threading.Lock()
        self.all = [
            Player(name, session, web_servers, seed, self._choose_web, self.may_move)
            for name, session in sessions.items()
        ]

    def __enter__(self):
        for player in self.all:
            player.calls.start()
        return self

    def __exit__(self, *_error):
        for player in self.all:
            player.has_left = True

    def _choose_web(self, path):
        with self._lock:
            self._arrivals[path] += 1
            return self._arrivals[path]

    def think_for(self, seconds):
        for player in self.all:
            player.thinks_for = seconds

    @property
    def sent(self):
        return [move for player in self.all for move in player.sent]

    @property
    def acknowledged(self):
        return sum(move.made_version is not None for move in self.sent)

    def acknowledged_at(self, path):
        return sum(move.made_version is not None for move in self.sent if move.table == path)

    @property
    def pushes(self):
        return sum((player.pushes.copy() for player in self.all), Counter())

    @property
    def pages(self):
        return [page for each in self.all for page in each.tables.values() if not page.is_done]

    def shortest_turn_left(self):
        ends = [at for page in self.pages if (at := page.turn_ends_at)]
        return min(ends) - time.monotonic() if ends else None
