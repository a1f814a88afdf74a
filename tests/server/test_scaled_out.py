"""The other way to run: web processes, workers and beat, on PostgreSQL and Redis."""

import re
from collections import defaultdict
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from redis import Redis

from tests.faults import evening, scenarios
from tests.scenes import club_scenes, coach_scenes, fault_scenes
from tests.support import cluster
from tests.support.server import TIMEOUT, eventually
from tests.support.sockets import hear, open_socket, say

PATIENT = {"turn_seconds": 120}
"""So that a busy machine does not pass for an outage."""
METRICS_TOKEN = "9f3a6c1be07d45f28a91c3d7e6b0548f"


@pytest.fixture
def club(tmp_path):
    with cluster.scaled_out(tmp_path) as club:
        yield club


def test_a_whole_tournament_is_played_across_two_web_processes_and_two_workers(club):
    web_servers = defaultdict(set)

    def look_on(night):
        eventually(lambda: len(night.players.pages) == len(evening.NAMES), "everybody")
        night.wait_for_pushes()
        for page in night.players.pages:
            web_servers[page.path].add(page.web % 2)

    report = evening.play(club, look_on, round_count=2, **PATIENT)
    assert list(web_servers.values()) == [{0, 1}, {0, 1}]
    assert (report.problems, report.log_records) == ([], 0)


def test_a_tournament_outlives_crashes_of_its_engines_and_of_a_web_process(club):
    def strike(night):
        scenarios.restart(night, club.postgresql, 0, crash=True)
        scenarios.restart(night, club.redis, 0, crash=True)
        with night.fault(), Redis.from_url(club.redis.url) as redis:
            redis.flushall()
        scenarios.kill(night, "web1", "worker1")

    names = evening.NAMES[:4]
    report = evening.play(club, strike, names=names, table_size=4, round_count=1, **PATIENT)
    assert (report.faults, report.problems) == (4, [])


def thought_out_moves(web):
    """Only experts play here, and one that had no time to think is counted as hasty."""
    asking = Request(
        f"http://127.0.0.1:{web.port}/metrics",
        headers={"Authorization": f"Bearer {METRICS_TOKEN}"},
    )
    with build_opener(ProxyHandler({})).open(asking, timeout=TIMEOUT) as answer:
        page = answer.read().decode()
    made, hasty = (
        sum(map(float, re.findall(rf"^gorbclub_{series}.* (\S+)$", page, re.M)))
        for series in ('moves_total{by="bot"', "expert_fallback_moves_total")
    )
    return made - hasty


def test_a_worker_times_out_thinks_and_reviews_and_without_redis_a_player_can_still_move(club):
    club.server.env["GORB_METRICS_TOKEN"] = METRICS_TOKEN
    club.start("web1")
    web = club.web_servers["web1"]
    assert club.down("web1") == {"sweep"}
    table = web.stage(
        club_scenes.table, names=["Anna", "Борис"], turn_seconds=1, time_bank_seconds=0
    )
    with open_socket(web, table["path"]) as visitor:
        hear(visitor, "view")
        club.start("worker1", "beat")
        web.stage(fault_scenes.run_out_the_turn)
        hear(visitor, "view", where=lambda view: view["table"]["hand"]["kept"])
    assert web.stage(club_scenes.logs)[0][0] == ["keep", "clock"]

    review = web.stage(coach_scenes.work_for_the_workers)
    eventually(lambda: thought_out_moves(web) >= 3, "experts to think")
    eventually(lambda: web.stage(coach_scenes.is_reviewed, pk=review), "the review")

    table = web.stage(club_scenes.table, names=["Clara", "Дима"])
    club.redis.stop()
    assert web.get("/")[0] == 200
    assert "channel_layer" in club.down("web1")
    with open_socket(web, table["path"], table["sessions"]["Дима"]) as player:
        say(player, type="move", id="1", version=hear(player, "view")["version"], action="keep")
        made = hear(player, "ack")["version"]
        assert hear(player, "beat", where=lambda beat: beat["version"] == made)
