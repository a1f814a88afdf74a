"""Members' browsers at tables. They connect, disconnect, and play from the views that they get."""

import json
from collections import Counter, defaultdict
from functools import partial
from itertools import count

from django.conf import settings
from django.core.cache import cache

from accounts.models import Player
from core import rate_limits
from core.sockets import presence
from core.sockets.layer import Message
from games.engine import attendance
from games.engine.changes import topic
from games.engine.live import LiveTable
from games.engine.table_view import frame_for, views_of
from gorbclub.simulation import queries
from gorbclub.simulation.context import Context
from gorbclub.simulation.secrecy import SecrecyCheck

MAX_ABSENCE = 400


class Clients:
    def __init__(self, context: Context, people: list[Player]) -> None:
        self._context = context
        self._people = [person.pk for person in people]
        self._gone_until = dict.fromkeys(self._people, 0.0)
        self._sockets: dict[tuple[int, int], int] = {}
        """The latest version that each open socket has received, by table id and player id."""
        self._answered: set[tuple[int, str]] = set()
        """The pairs of player id and commitment for which randomness has been sent."""
        self._ids, self._secrecy = count(1), SecrecyCheck()
        context.timeline.every(lambda: settings.HEARTBEAT_SECONDS / 2, self._beat)

    def on_push(self, group: str, message: Message) -> None:
        kind, _, subject = group.partition(".")
        if kind == "table" and "private" in message:
            table_id = int(subject)
            self._show(table_id, message, [p for t, p in self._sockets if t == table_id])

    def _beat(self) -> None:
        context = self._context
        if not context.server.is_up:
            self._sockets.clear()
            return
        if context.rates.occurs("lost cache"):
            context.timeline.note("lost cache")
            cache.clear()
            rate_limits.reset()
        for person in self._people:
            if context.rates.occurs("player gone"):
                context.timeline.note("player gone", str(person))
                absence = context.rates.duration(MAX_ABSENCE)
                self._gone_until[person] = context.timeline.now + absence
        here = [p for p in self._people if self._gone_until[p] <= context.timeline.now]
        versions = {table.pk: table.version for table in queries.tables()}
        seats = [seat for seat in queries.held_seats() if seat.player in here]
        self._follow({(seat.table, seat.player): versions[seat.table] for seat in seats})

    def _follow(self, wanted: dict[tuple[int, int], int]) -> None:
        """Close and open sockets as a page would, and sync any that is behind its table."""
        before, network = self._sockets, self._context.network
        self._sockets = {socket: before.get(socket, 0) for socket in wanted}
        sockets: dict[str, Counter[int]] = defaultdict(Counter)
        for socket in before | wanted:
            sockets[topic(socket[0])][socket[1]] = socket in wanted
        presence.report({name: +counted for name, counted in sockets.items()})
        for table_id, player_id in [socket for socket in before if socket not in wanted]:
            drop = partial(attendance.handle_disconnect.later, table_id)
            network.notify(f"{player_id} drops from {table_id}", player_id, drop)
        for (table_id, player_id), version in wanted.items():
            if (table_id, player_id) not in before:
                arrive = partial(attendance.mark_arrived.later, table_id, player_id)
                network.notify(f"{player_id} arrives at {table_id}", player_id, arrive)
            if self._sockets[table_id, player_id] < version:
                sync = partial(self._sync, table_id, player_id)
                network.to_server(f"{player_id} syncs {table_id}", sync)

    def _sync(self, table_id: int, player_id: int) -> None:
        self._show(table_id, views_of(LiveTable.read(table_id)), [player_id])

    def _show(self, table_id: int, views: Message, viewers: list[int]) -> None:
        with self._context.server.faults_enabled(False):
            self._secrecy.check(table_id, views)
        for viewer in viewers:
            hear = partial(self._hear, table_id, viewer, frame_for(views, viewer))
            self._context.network.deliver(f"a view for {viewer}", hear)

    def _hear(self, table_id: int, player_id: int, frame: str) -> None:
        context, view = self._context, json.loads(frame)
        if self._sockets.get((table_id, player_id), view["version"]) >= view["version"]:
            return
        self._sockets[table_id, player_id] = view["version"]
        you, rng = view["you"], context.rates.rng
        if you and (deal := view["table"]["next_deal"]) and deal["collecting"]:
            self._contribute(table_id, player_id, deal["commitment"])
        if you and you["legal"]:
            move = {"id": f"m{next(self._ids)}", "version": view["version"]}
            move["action"] = rng.choice(you["legal"])
            # Now and then a move is sent just as the clock runs out.
            delay = rng.uniform(4, 11) if rng.random() < 0.02 else rng.uniform(0, 0.3)
            send = partial(context.network.command, "move", table_id, player_id, **move)
            context.timeline.after(delay, send)
        if you and you["chair"] in (view["table"]["not_ready"] or ()) and rng.random() < 0.7:
            hand_number = view["table"]["hand_number"]
            context.network.command("ready", table_id, player_id, hand_number=hand_number)
        is_away = any(s["away"] for s in view["table"]["seats"] if s["player_id"] == player_id)
        if is_away and rng.random() < 0.3:
            context.network.command("back", table_id, player_id)

    def _contribute(self, table_id: int, player_id: int, commitment: str) -> None:
        if (player_id, commitment) not in self._answered:
            self._answered.add((player_id, commitment))
            randomness = self._context.rates.rng.randbytes(32).hex()
            fields = {"commitment": commitment, "randomness": randomness}
            self._context.network.command("contribute", table_id, player_id, **fields)
