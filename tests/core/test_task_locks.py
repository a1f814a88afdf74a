from unittest.mock import Mock

import pytest
from redis import RedisError

from core import optional_cache
from core.task_locks import SweptTask, enqueue_once, release


@pytest.fixture
def task():
    task = Mock()
    task.name = "work"
    return task


def test_a_task_is_queued_once_for_its_arguments_until_released_or_timed_out(task, clock):
    for number in (1, 1, 2):
        enqueue_once(task, number, timeout=5)
    release(task, 1)
    for number in (1, 2):
        enqueue_once(task, number, timeout=5)
    clock.shift(6)
    enqueue_once(task, 2, timeout=5)
    assert [call.args for call in task.delay.call_args_list] == [(1,), (2,), (1,), (2,)]


def test_work_that_failed_is_not_queued_again_until_its_lock_times_out(task, clock):
    swept = SweptTask(task, is_due=lambda: True, lock_timeout=30)
    swept.enqueue()
    with pytest.raises(ZeroDivisionError):
        swept.run(lambda: 1 / 0)
    swept.enqueue()
    assert task.delay.call_count == 1
    clock.shift(31)
    swept.enqueue()
    swept.run(lambda: None)
    swept.enqueue()
    assert task.delay.call_count == 3


def test_finished_work_is_unlocked_even_just_after_another_use_of_redis_failed(task, monkeypatch):
    swept = SweptTask(task, is_due=lambda: True, lock_timeout=30)
    swept.enqueue()
    with monkeypatch.context() as patch:
        patch.setattr(optional_cache, "_retry_at", 0.0)  # so that it is put back afterwards
        swept.run(lambda: optional_cache.attempt(Mock(side_effect=RedisError)))
    swept.enqueue()
    assert task.delay.call_count == 2


def test_work_in_progress_is_neither_queued_nor_run_a_second_time(task):
    swept, second = SweptTask(task, is_due=lambda: True), Mock()
    swept.run(lambda: (swept.enqueue(), swept.run(second)))
    assert (task.delay.called, second.called) == (False, False)


def test_an_error_in_finding_work_is_logged_and_does_not_stop_the_sweep(task, caplog):
    SweptTask(task, is_due=lambda: 1 / 0).enqueue()
    assert "The task work could not be queued" in caplog.text
