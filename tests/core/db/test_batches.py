from types import SimpleNamespace

from core.db import batches


def test_each_step_but_the_last_is_followed_by_a_rest_as_long_as_it_took(monkeypatch):
    clock = SimpleNamespace(now=0, rests=[])
    clock.monotonic, clock.sleep = lambda: clock.now, clock.rests.append
    monkeypatch.setattr(batches, "time", clock)
    for seconds in batches.with_pauses([3, 5, 7]):
        clock.now += seconds
    assert clock.rests == [3, 5]
