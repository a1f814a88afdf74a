from collections import Counter
from unittest.mock import Mock

from django.core.cache import cache
from redis import RedisError

from core import optional_cache, rate_limits
from core.sockets import presence


def test_a_silent_cache_is_waited_for_once_and_asked_again_after_a_rest(monkeypatch):
    silent, clock = Mock(side_effect=RedisError), Mock()
    clock.monotonic.return_value = 100
    monkeypatch.setattr(optional_cache, "time", clock)
    with monkeypatch.context() as patch:
        for name in ("get", "get_many", "set", "set_many"):
            patch.setattr(cache, name, silent)
        presence.report({"table": Counter([1])})
        presence.record_request("table", 1)
        assert (presence.sockets_on("table"), presence.recent_requests([("table", 1)])) == (
            {},
            set(),
        )
        assert rate_limits.hit("sit", (0, 60)) == 0
    assert silent.call_count == 1
    clock.monotonic.return_value += optional_cache.RETRY_SECONDS
    presence.report({"table": Counter([1])})
    assert presence.sockets_on("table") == {1: 1}
