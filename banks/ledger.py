"""The one way to move chips."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from banks.models import Account, Currency, Posting, Reason, Transfer
from realtime import prepared


class LedgerError(Exception):
    """The posting was refused whole."""


class NotEnoughChips(LedgerError):
    def __init__(self, balance: int, needed: int) -> None:
        super().__init__(f"{needed} chips are needed, but the account holds {balance}")
        self.balance = balance
        self.needed = needed


class Line(NamedTuple):
    """A transfer to be made, between two accounts given by id."""

    source: int
    destination: int
    amount: int


def open_account(kind: Account.Kind, currency: str = Currency.CLUB) -> Account:
    return Account.objects.create(kind=kind, currency=currency)


def open_accounts(kind: Account.Kind, currency: str, count: int) -> list[Account]:
    return Account.objects.bulk_create(Account(kind=kind, currency=currency) for _ in range(count))


def mint(currency: str = Currency.CLUB) -> int:
    """The id of the account that chips come from, and go back to."""
    return Account.objects.get_or_create(kind=Account.Kind.MINT, currency=currency)[0].pk


def balance(account: int) -> int:
    return Account.objects.values_list("balance", flat=True).get(pk=account)


def lock(accounts: Iterable[int]) -> dict[int, Account]:
    """Lock accounts in the agreed order. A transaction with several postings does this first."""
    return {account.pk: account for account in _locked(list(set(accounts)))}


@prepared.Query
def _locked(accounts: list[int]) -> QuerySet[Account]:
    return Account.objects.filter(pk__in=accounts).order_by("pk").select_for_update(no_key=True)


def transfers_of(account: int) -> QuerySet[Transfer]:
    """Everything that came into or left an account, newest first."""
    return Transfer.objects.filter(Q(source=account) | Q(destination=account)).order_by("-pk")


def post(key: str, reason: Reason, lines: Iterable[Line]) -> Posting | None:
    """Make all the transfers or none, at most once per key.

    Lines of zero chips are dropped, and with none left there is no posting.
    """
    return _post(key, reason, lines)[0]


def post_for_balances(key: str, reason: Reason, lines: Iterable[Line]) -> dict[int, int]:
    """Post, and return what each account that the lines touch now holds."""
    return {pk: account.balance for pk, account in _post(key, reason, lines)[1].items()}


@transaction.atomic
def _post(
    key: str, reason: Reason, lines: Iterable[Line]
) -> tuple[Posting | None, dict[int, Account]]:
    lines = [line for line in lines if line.amount]
    # Locked before the key is looked up, so a racing repeat waits and then finds the first.
    accounts = lock(account for line in lines for account in (line.source, line.destination))

    for earlier in _with_key(key):
        made = earlier.transfers.order_by("pk").values_list("source", "destination", "amount")
        if earlier.reason != reason or list(made) != lines:
            raise LedgerError(f"the key {key} already names a different posting")
        return earlier, accounts
    if not lines:
        return None, accounts

    posting = Posting(key=key, reason=reason)
    prepared.insert(posting)
    prepared.insert_all(
        [_transfer(posting, accounts[source], accounts[to], amount) for source, to, amount in lines]
    )
    prepared.update(list(accounts.values()), "balance")
    return posting, accounts


@prepared.Query
def _with_key(key: str) -> QuerySet[Posting]:
    return Posting.objects.filter(key=key)


def _transfer(posting: Posting, source: Account, destination: Account, amount: int) -> Transfer:
    if amount < 0 or source == destination:
        raise LedgerError("a transfer takes a positive amount from one account to another")
    if source.currency != destination.currency:
        raise LedgerError(f"{source.currency} chips cannot become {destination.currency} chips")
    if source.kind != Account.Kind.MINT and source.balance < amount:
        raise NotEnoughChips(source.balance, amount)
    source.balance -= amount
    destination.balance += amount
    return Transfer(
        posting_id=posting.pk,
        source_id=source.pk,
        destination_id=destination.pk,
        amount=amount,
        source_balance=source.balance,
        destination_balance=destination.balance,
    )
