import asyncio
from dataclasses import dataclass, field

from core.sockets import heartbeat


@dataclass(eq=False)
class Listener:
    subject: int
    heard: list = field(default_factory=list)

    @classmethod
    async def beat(cls, listeners):
        fresh = heartbeat.once_per_cycle({"everybody"})
        for each in listeners:
            each.heard.append((listeners, fresh))


class Failing(Listener):
    @classmethod
    async def beat(cls, listeners):
        raise OSError


def crowd():
    """Four to a subject, in no order."""
    return [Listener(number % heartbeat.SLICE_SIZE) for number in range(4 * heartbeat.SLICE_SIZE)]


async def test_a_round_beats_everybody_once_in_slices_that_keep_a_subject_together():
    await heartbeat.run_cycle(listeners := crowd(), 0)
    for each in listeners:
        [(beside, _)] = each.heard
        assert len(beside) == heartbeat.SLICE_SIZE
        assert sum(other.subject == each.subject for other in beside) == 4


async def test_what_spans_the_slices_is_done_once_in_each_round():
    listeners = crowd()
    for _ in range(2):
        await heartbeat.run_cycle(listeners, 0)
    for number in range(2):
        assert sum(bool(each.heard[number][1]) for each in listeners) == heartbeat.SLICE_SIZE


async def test_a_slice_that_fails_or_waits_keeps_no_other_from_its_beat(caplog):
    has_heard = asyncio.Event()

    class Waiting(Listener):
        @classmethod
        async def beat(cls, listeners):
            await has_heard.wait()

    class Last(Listener):
        @classmethod
        async def beat(cls, listeners):
            has_heard.set()

    await asyncio.wait_for(heartbeat.run_cycle([Failing(1), Waiting(1), Last(1)], 0), 60)
    assert caplog.messages == ["The heartbeat of Failing failed"]


async def test_other_work_is_done_between_the_frames_of_a_slice():
    done = []
    asyncio.get_running_loop().call_soon(done.append, "move")
    async for listener in heartbeat.paced(range(heartbeat.SLICE_SIZE)):
        done.append(listener)
    assert done.index("move") == heartbeat.BURST_SIZE
    assert len(done) == heartbeat.SLICE_SIZE + 1
