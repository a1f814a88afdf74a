import asyncio
import threading
from functools import partial
from itertools import count, starmap

import pytest
from django.db import OperationalError
from django.utils import translation

from core.db import reader
from core.db.reader import read, read_one

pytestmark = pytest.mark.usefixtures("committing")


async def test_those_who_wait_together_share_one_call_of_each_loader():
    calls = []

    def doubles(keys):
        calls.append(list(keys))
        return {key: 2 * key for key in keys}

    def squares(keys):
        calls.append(list(keys))
        return {key: key**2 for key in keys}

    asked = [(doubles, 3), (squares, 3), (doubles, 5), (doubles, 3), (squares, 4)]
    assert await asyncio.gather(*starmap(read_one, asked)) == [6, 9, 10, 6, 16]
    assert calls == [[3, 5], [3, 4]]


async def test_a_plain_read_is_shared_with_nobody():
    work = partial(next, count())
    assert await asyncio.gather(read(work), read(work)) == [0, 1]


async def test_a_key_that_cannot_be_loaded_or_is_not_answered_fails_alone():
    def inverses(keys):
        return {key: 1 / key for key in keys if key != 3}

    found = await asyncio.gather(*(read_one(inverses, n) for n in range(5)), return_exceptions=True)
    assert [type(each) for each in found] == [ZeroDivisionError, float, float, KeyError, float]


async def test_nobody_is_given_a_read_that_began_before_they_asked():
    stored, has_begun, may_end = ["old"], threading.Event(), threading.Event()

    def look(keys):
        seen = stored[0]
        has_begun.set()
        may_end.wait(60)
        return dict.fromkeys(keys, seen)

    early = asyncio.create_task(read_one(look, "table"))
    await asyncio.to_thread(has_begun.wait, 60)
    stored[0] = "new"
    late = asyncio.create_task(read_one(look, "table"))
    await asyncio.sleep(0)
    may_end.set()
    assert await asyncio.gather(early, late) == ["old", "new"]


async def test_a_failure_or_a_socket_that_leaves_spoils_nobody_elses_read():
    def sevens(keys):
        return dict.fromkeys(keys, 7)

    reads = [read(lambda: 1 / 0), *(read_one(sevens, "table") for _ in range(2))]
    failing, leaving, staying = map(asyncio.create_task, reads)
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == 7
    with pytest.raises(ZeroDivisionError):
        await failing


async def test_a_crowd_larger_than_a_batch_is_served_in_order():
    work, crowd = partial(next, count()), range(2 * reader.MAX_BATCH + 1)
    assert await asyncio.gather(*(read(work) for _ in crowd)) == list(crowd)
    assert await read(work) == len(crowd)


async def test_work_that_runs_out_of_an_iterator_fails_alone():
    failed, other = await asyncio.gather(
        read(lambda: next(iter(()))), read(lambda: 7), return_exceptions=True
    )
    assert (type(failed.__cause__), other) == (StopIteration, 7)


@pytest.mark.parametrize("turns_first", [1, 3])
async def test_if_serving_is_cancelled_nobody_waits_for_ever(turns_first):
    may_end = threading.Event()
    asking = asyncio.create_task(read(partial(may_end.wait, 60)))
    for _ in range(turns_first):
        await asyncio.sleep(0)
    reader._queues[asyncio.get_running_loop(), False].serving.cancel()
    may_end.set()
    with pytest.raises(RuntimeError, match="stopped"):
        await asking
    assert await read(lambda: 7) == 7


async def test_a_broken_connection_is_replaced_once_and_then_the_rest_are_not_tried(monkeypatch):
    done = []

    def broken():
        raise OperationalError

    monkeypatch.setattr(reader, "close_old_connections", partial(done.append, "replaced"))
    works = [broken, lambda: 7, broken, partial(done.append, "tried")]
    outcomes = await asyncio.gather(*map(read, works), return_exceptions=True)
    assert [type(each) for each in outcomes] == [OperationalError, int, *[OperationalError] * 2]
    assert done == ["replaced"]


async def test_a_read_is_not_made_in_the_first_askers_language():
    with translation.override("ru"):
        assert await read(translation.get_language) != "ru"


async def test_a_slow_read_does_not_hold_up_the_others():
    may_finish = threading.Event()
    slow = asyncio.create_task(read_one(lambda _keys: {1: may_finish.wait(60)}, 1, slow=True))
    await asyncio.sleep(0)
    await read(may_finish.set)
    assert await slow
