import asyncio
import threading
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from banks import ledger
from banks.models import Account, Posting, Transfer
from realtime.writer import Writer, stop, submit, write, write_in_queue


@pytest.fixture
def together(committing):
    """Run jobs as one batch, by holding the writer until all have queued."""
    writer = Writer()

    def run(*jobs):
        started, gate = threading.Event(), threading.Event()
        writer.submit(lambda: (started.set(), gate.wait()))
        started.wait()
        answers = [writer.submit(job) for job in jobs]
        gate.set()
        return answers

    yield run
    writer.stop()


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

    # On SQLite the first shares the failed commit; on PostgreSQL it has one of its own.
    innocent, guilty = together(new_account, dangling)
    assert isinstance(guilty.exception(), IntegrityError)
    assert bool(innocent.exception()) == (connection.vendor == "sqlite")
    [later] = together(new_account)
    acknowledged = {answer.result() for answer in (innocent, later) if not answer.exception()}
    assert acknowledged == set(Account.objects.values_list("pk", flat=True))


def test_a_job_that_is_its_own_transaction_still_fails_alone(committing):
    @transaction.atomic
    def job(divisor):
        return new_account() // divisor

    async def queue_together():
        gate = threading.Event()
        submit(gate.wait)
        jobs = [asyncio.create_task(write(partial(job, n), is_atomic=True)) for n in (1, 0, 1)]
        await asyncio.sleep(0)
        gate.set()
        return await asyncio.gather(*jobs, return_exceptions=True)

    first, bad, last = asyncio.run(queue_together())
    assert isinstance(bad, ZeroDivisionError)
    assert {first, last} == set(Account.objects.values_list("pk", flat=True))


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
    assert writer.submit(ledger.mint).result(0) == Account.objects.get().pk
    with pytest.raises(ZeroDivisionError):
        writer.submit(lambda: 1 / 0).result(0)


async def test_a_job_that_runs_out_of_an_iterator_is_answered(committing):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await write(lambda: next(iter(())))
