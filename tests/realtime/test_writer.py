import threading

import pytest
from django.db import IntegrityError, connection, transaction

from banks import ledger
from banks.models import Account, Posting, Transfer
from realtime.writer import Writer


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
