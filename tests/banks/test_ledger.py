import pytest
from django.db import IntegrityError, transaction

from banks import ledger, triggers, verification
from banks.ledger import Line
from banks.models import Account, Currency, Posting, Reason, Transfer
from tests.support.club import drop_ledger_triggers

pytestmark = pytest.mark.django_db


@pytest.fixture
def rich():
    account = ledger.open_account(Account.Kind.WALLET).pk
    ledger.post("opening", Reason.GRANT, [Line(ledger.mint(), account, 100)])
    return account


@pytest.fixture
def poor():
    return ledger.open_account(Account.Kind.WALLET).pk


def test_a_posting_moves_chips_once_however_often_it_is_made(rich, poor):
    first, again = (ledger.post("k", Reason.PRIZE, [Line(rich, poor, 30)]) for _ in range(2))
    assert first == again
    assert [ledger.balance(each) for each in (rich, poor, ledger.mint())] == [70, 30, -100]


@pytest.mark.parametrize(
    ("reason", "amount"), [(Reason.PRIZE, 31), (Reason.ANTE, 30), (Reason.PRIZE, 0)]
)
def test_a_key_cannot_name_two_different_postings(rich, poor, reason, amount):
    ledger.post("k", Reason.PRIZE, [Line(rich, poor, 30)])
    with pytest.raises(ledger.LedgerError, match="already names"):
        ledger.post("k", reason, [Line(rich, poor, amount)])


@pytest.mark.parametrize("second", [41, -1])
def test_a_posting_is_made_whole_or_not_at_all(rich, poor, second):
    with pytest.raises(ledger.LedgerError):
        ledger.post("k", Reason.PRIZE, [Line(rich, poor, 60), Line(rich, poor, second)])
    assert (ledger.balance(rich), Posting.objects.count()) == (100, 1)


def test_table_chips_never_reach_a_wallet(poor):
    with pytest.raises(ledger.LedgerError, match="cannot become"):
        ledger.post(
            "k",
            Reason.PRIZE,
            [Line(ledger.open_account(Account.Kind.MINT, Currency.TABLE).pk, poor, 1)],
        )


@pytest.mark.parametrize(
    "meddle",
    [
        lambda: Transfer.objects.update(amount=1),
        lambda: Transfer.objects.all().delete(),
        lambda: Posting.objects.update(reason=Reason.PRIZE),
        lambda: Account.objects.filter(kind="wallet").update(balance=-1),
        lambda: ledger.open_account(Account.Kind.WALLET, Currency.TABLE),
    ],
)
def test_the_database_itself_refuses_meddling(rich, meddle):
    with pytest.raises(IntegrityError), transaction.atomic():
        meddle()


def test_lost_triggers_are_reported_and_put_back(rich):
    drop_ledger_triggers()
    assert "trigger" in next(verification.problems())
    triggers.install()
    assert list(verification.problems()) == []
