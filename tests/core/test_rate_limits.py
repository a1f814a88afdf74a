import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import RedisError

from core import rate_limits
from core.rate_limits import TooSoonRefusal, hit, refund, reserve
from tests.support import engines


@pytest.fixture(scope="module")
def redis_url():
    with engines.redis() as url:
        yield url


@pytest.fixture(params=["memory", "redis"])
def either_storage(request, settings):
    if request.param == "redis":
        settings.REDIS_URL = request.getfixturevalue("redis_url")
        rate_limits.reset()


@pytest.mark.usefixtures("either_storage")
class TestOnEitherStorage:
    def test_each_key_is_counted_by_itself_until_a_reset(self):
        assert [bool(hit("anna", (2, 60))) for _ in range(3)] == [False, False, True]
        assert hit("boris", (2, 60)) == 0
        rate_limits.reset()
        assert hit("anna", (2, 60)) == 0

    def test_a_refusal_states_the_wait_of_the_slowest_rate_that_is_full(self):
        rates = (1, 60), (1, 600), (2, 6000)
        rate_limits.enforce("anna", *rates)
        with pytest.raises(TooSoonRefusal, match="too_fast") as refused:
            rate_limits.enforce("anna", *rates)
        assert 60 < refused.value.wait <= 601

    def test_attempts_made_together_do_not_get_past_the_limit(self):
        with ThreadPoolExecutor(8) as threads:
            waits = list(threads.map(lambda _: hit("anna", (20, 60)), range(80)))
        assert waits.count(0) == 20

    def test_a_refused_reservation_counts_under_no_key(self):
        both = {"wide": (2, 60), "narrow": (1, 60)}
        assert [reserve(both) for _ in range(3)] == [True, False, False]
        assert [reserve({"wide": (2, 60)}) for _ in range(2)] == [True, False]

    def test_a_refund_makes_room_but_is_no_credit_in_the_next_window(self):
        rates = {"anna": (1, 60)}
        refund(rates)  # as when the window has ended since the attempt
        assert [reserve(rates) for _ in range(2)] == [True, False]
        refund(rates)
        assert [reserve(rates) for _ in range(2)] == [True, False]


def test_an_attempt_that_one_rate_refuses_does_not_use_up_the_next(clock):
    rates = (1, 10), (2, 600)
    assert [hit("anna", *rates) for _ in range(3)] == [0, 10, 10]
    clock.shift(10)
    assert [hit("anna", *rates) for _ in range(2)] == [0, 590]


def test_a_silent_redis_lets_play_go_on_but_no_reservation_through(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.REDIS_URL = f"redis://127.0.0.1:{silent.getsockname()[1]}/0"
        assert [hit("anna", (0, 60)) for _ in range(3)] == [0, 0, 0]
        with pytest.raises(RedisError):
            reserve({"anna": (1, 60)})
