from pathlib import Path

from tests.scenes import club_scenes, large_scenes
from tests.support.server import eventually


def has_numpy(pid):
    return "numpy" in Path(f"/proc/{pid}/maps").read_text()


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for each in lists for child in each.read_text().split()]


def test_experts_think_outside_the_web_process(server):
    server.stage(large_scenes.bot_tables, level="expert", tables=1)
    eventually(lambda: any(map(has_numpy, children_of(server.process.pid))), "a thought")
    eventually(lambda: server.stage(club_scenes.logs)[0], "a move")
    assert not has_numpy(server.process.pid)
