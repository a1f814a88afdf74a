"""One tournament with buy-ins, played through whatever a scenario does to the club."""

import random
import re
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field

from tests.faults import audit
from tests.faults.players import Players
from tests.scenes import fault_scenes
from tests.support.server import eventually

NAMES = ["Anna", "Борис", "Clara", "Дима", "Eva", "Фёдор"]
BUY_IN = 50
MOST_ROUNDS = 30
TURN_SECONDS = 8
TIME_BANK_SECONDS = 2
BRINK_SECONDS = 1.5
"""What is left of a turn when a fault strikes at the brink."""
LONG = 14
"""Seconds: longer than a turn with its time bank, and than the club's own `OUTAGE`."""
SHORT = 5
"""Seconds: less than `OUTAGE`, but more than a turn at the brink has left, with its time bank."""
MOST_LOG_RECORDS = 30
"""For each process and fault."""

_RECORD = re.compile(r"^\S.*\b(?:WARNING|ERROR|CRITICAL)\b", re.M)


@dataclass
class Report:
    faults: int = 0
    acknowledged: int = 0
    resent: int = 0
    slowest_return: float = 0.0
    """Seconds from the end of a fault to the next acknowledged move."""
    log_records: int = 0
    problems: list[str] = field(default_factory=list)


class Evening:
    def __init__(self, cluster, players, seed):
        self.cluster, self.players = cluster, players
        self.rng, self.report = random.Random(seed), Report()

    @contextmanager
    def fault(self, at_the_brink=False):
        """Break something inside, and mend it. Play must then go on by itself."""
        self.players.think_for(0.1)  # so that a move is likely to be on its way
        self.wait_for_moves(self.rng.randint(1, 6))
        if at_the_brink:
            self._dawdle()
        else:
            time.sleep(self.rng.uniform(0, 0.1))
        yield
        self.players.think_for(1)
        self.players.may_move.set()
        mended_at, report = time.monotonic(), self.report
        self.wait_for_moves(1)
        report.faults += 1
        report.slowest_return = max(report.slowest_return, time.monotonic() - mended_at)
        self.cluster.wait_until_healthy()

    def last(self, seconds, down=None):
        """Let the fault last, with the players trying to move. `/healthz` must name `down`."""
        self.players.may_move.set()
        self.players.think_for(1)
        time.sleep(seconds)
        for web in self.cluster.web_servers if down is not None else ():
            if self.cluster.programs[web].is_running and (said := self.cluster.down(web)) != down:
                self.report.problems.append(f"untruthful: {web} calls {said} down, and not {down}")

    def wait_for_moves(self, count):
        wanted = self.players.acknowledged + count
        eventually(lambda: self.players.acknowledged >= wanted, "play to go on")

    def wait_for_a_new_round(self):
        before = {move.table for move in self.players.sent}
        self.players.think_for(0)
        eventually(lambda: {move.table for move in self.players.sent} - before, "the next round")
        self.players.think_for(1)

    def wait_for_pushes(self):
        """Heartbeats alone would keep play going, slowly, and hide a dead subscription."""
        web_servers = {page.web % len(self.cluster.web_servers) for page in self.players.pages}
        before = self.players.pushes
        eventually(lambda: web_servers <= (self.players.pushes - before).keys(), "pushes to go on")

    def _dawdle(self):
        self.players.may_move.clear()
        while (left := self._shortest_turn_left()) > BRINK_SECONDS:
            time.sleep(min(0.1, left - BRINK_SECONDS))

    def _shortest_turn_left(self):
        return eventually(self.players.shortest_turn_left, "a turn")


def play(cluster, scenario, seed=0, names=NAMES, **settings):
    """Start the club, let `scenario` at it, play the tournament out, and audit it."""
    pace = {"turn_seconds": TURN_SECONDS, "time_bank_seconds": TIME_BANK_SECONDS}
    # A table whose players all drop would stop its own clocks, and hide what is being tested.
    settings = {"buy_in": BUY_IN, "table_size": 3, "drop_pause_seconds": 0, **pace, **settings}
    settings.setdefault("round_count", MOST_ROUNDS)  # until the faults are over
    cluster.start()
    cluster.wait_until_healthy()
    at_the_start = _log_records(cluster)  # of our own asking `/healthz` before the first sweep
    cup = cluster.server.stage(fault_scenes.tournament, names=names, **settings)
    with Players(cup["sessions"], list(cluster.web_servers.values()), seed) as players:
        evening = Evening(cluster, players, seed)
        report = evening.report
        try:
            players.think_for(0.5)
            scenario(evening)
            if settings["round_count"] == MOST_ROUNDS:
                players.think_for(2)
                cluster.server.stage(fault_scenes.make_this_round_the_last, pk=cup["id"])
            players.think_for(0)
            _play_out(evening, cup["id"])
        except AssertionError as stuck:
            report.problems.append(f"stuck: {stuck}")
            return report
    stored = cluster.server.stage(fault_scenes.stored, pk=cup["id"])
    report.acknowledged = players.acknowledged
    report.resent = sum(move.sendings > 1 for move in players.sent)
    report.problems += [
        *audit.of_moves(players.sent, stored["moves"]),
        *audit.of_web_servers(players.sent, len(cluster.web_servers)),
        *audit.of_clocks(stored, settings["time_bank_seconds"]),
        *audit.of_chips(stored, cup["wallets"], settings["buy_in"]),
    ]
    if (verified := cluster.server.run("verify", check=False)).returncode:
        report.problems.append(f"verify: {verified.stdout}{verified.stderr}")
    for name, records in (_log_records(cluster) - at_the_start).items():
        report.log_records += records
        if records > MOST_LOG_RECORDS * report.faults:
            report.problems.append(f"noisy: {name} logged {records} warnings and errors")
    return report


def _log_records(cluster):
    logs = {name: program.log.read_text() for name, program in cluster.programs.items()}
    return Counter({name: len(_RECORD.findall(log)) for name, log in logs.items()})


def _play_out(evening, pk):
    players, web = evening.players, next(iter(evening.cluster.web_servers.values()))

    def is_over():
        if players.pages:
            return False
        time.sleep(0.4)
        return web.json(f"/api/v1/tournaments/{pk}/")["status"] != "running"

    while not is_over():
        made = players.acknowledged
        eventually(lambda made=made: players.acknowledged > made or is_over(), "the end")
