import threading
from concurrent.futures import Future
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from banks import ledger
from banks.models import Account, Posting, Transfer
from core.db.outcomes import Outcome
from core.db.writer import (
    Batchable,
    Writer,
    failures,
    stop,
    submit,
    submit_later,
    write,
    write_in_queue,
)
from tests.support.server import TIMEOUT


@pytest.fixture
def together(committing):
    """Hold the writer until all these jobs have queued."""

    def run(*jobs):
        started, gate = threading.Event(), threading.Event()
        submit(lambda: (started.set(), gate.wait()))
        started.wait()
        answers = [submit(job) for job in jobs]
        gate.set()
        return answers

    return run


def new_account():
    return ledger.open_account(Account.Kind.WALLET).pk


def test_a_failing_job_takes_back_only_its_own_changes_and_pushes(together):
    pushed = []

    def job(name):
        transaction.on_commit(lambda: pushed.append(name))
        return new_account() if name != "bad" else new_account() / 0

    first, bad, last = together(lambda: job("first"), lambda: job("bad"), lambda: job("last"))
    assert {first.result(), last.result()} == set(Account.objects.values_list("pk", flat=True))
    assert isinstance(bad.exception(), ZeroDivisionError)
    assert pushed == ["first", "last"]


def test_only_what_a_commit_stored_is_acknowledged(together):
    def dangling():  # foreign keys are checked only at the commit
        posting = Posting.objects.create(key="k")
        balances = {"source_balance": 0, "destination_balance": 0}
        Transfer.objects.create(
            posting=posting, source_id=-1, destination_id=-2, amount=1, **balances
        )

    innocent, guilty = together(new_account, dangling)
    assert isinstance(guilty.exception(), IntegrityError)
    assert not innocent.exception()
    [later] = together(new_account)
    acknowledged = {answer.result() for answer in (innocent, later) if not answer.exception()}
    assert acknowledged == set(Account.objects.values_list("pk", flat=True))


class Noted(Batchable):
    """Its result is the names of all in its batch."""

    def __init__(self, name):
        self.name, self.key = name, name[0]

    def __call__(self):
        return [self.name]

    @classmethod
    def run_all(cls, jobs):
        return [Outcome(" ".join(job.name for job in jobs))] * len(jobs)


def test_a_batch_has_one_job_for_each_key_and_none_passes_a_job_of_another_kind(together):
    answers = together(*map(Noted, ["a1", "a2", "b1", "a3", "c1"]), lambda: "mark", Noted("b2"))
    batches = ["a1 b1 c1", "a2", "a1 b1 c1", "a3", "a1 b1 c1", "mark", "b2"]
    assert [answer.result() for answer in answers] == batches


def test_a_batch_is_no_larger_than_its_limit(together, monkeypatch):
    monkeypatch.setattr("core.db.writer.MAX_BATCH", 2)
    assert [each.result() for each in together(*map(Noted, "abc"))] == ["a b", "a b", "c"]


def test_a_batch_that_meets_an_outage_fails_whole_and_is_counted(committing, monkeypatch):
    monkeypatch.setattr(Noted, "run_all", Mock(side_effect=OperationalError))
    assert isinstance(submit(Noted("a")).exception(), OperationalError)
    assert failures() == 1


def test_only_the_writers_own_jobs_are_followed_up(committing):
    done, ignored = threading.Event(), Mock()
    submit(new_account).result()
    submit_later(0, ignored)
    submit(lambda: submit_later(0.01, done.set))
    assert done.wait(TIMEOUT)
    ignored.assert_not_called()


def thread_of_a_step():
    return write_in_queue(lambda: threading.current_thread().name)


def test_a_step_of_a_long_job_queues_behind_the_moves_on_sqlite(committing):
    done, gate = [], threading.Event()
    move = submit(lambda: (gate.wait(), done.append("move")))
    threading.Timer(0.2, gate.set).start()
    if connection.vendor == "sqlite":
        assert write_in_queue(lambda: [*done, "step"]) == ["move", "step"]
    else:  # row locks have a queue of their own
        assert thread_of_a_step() == threading.current_thread().name
    move.result()
    with pytest.raises(ZeroDivisionError):
        write_in_queue(lambda: new_account() / 0)


def test_a_step_runs_in_place_where_the_writer_could_not_help(committing):
    stop()
    assert thread_of_a_step() == threading.current_thread().name
    submit(new_account).result()
    with transaction.atomic():  # the writer would wait for this very transaction
        assert thread_of_a_step() == threading.current_thread().name


@pytest.mark.sqlite_only
def test_on_a_full_disk_only_what_is_stored_is_acknowledged_and_the_writer_goes_on(together):
    def overflow():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA max_page_count = 1")  # as few as there are now
        Posting.objects.create(key="k" * 1_000_000)

    answers = together(new_account, overflow, new_account)
    assert "full" in str(answers[1].exception())
    [later] = together(new_account)
    acknowledged = {answer.result() for answer in (*answers, later) if not answer.exception()}
    assert later.result() in acknowledged
    assert acknowledged == set(Account.objects.values_list("pk", flat=True))


def test_a_job_that_comes_as_the_writer_stops_is_still_done(committing):
    writer = Writer()
    writer.stop()
    writer.submit(ledger.mint, made := Future())
    writer.submit(lambda: 1 / 0, failed := Future())
    assert made.result(0) == Account.objects.get().pk
    assert isinstance(failed.exception(0), ZeroDivisionError)


async def test_a_job_that_runs_out_of_an_iterator_is_answered(committing):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await write(lambda: next(iter(())))
