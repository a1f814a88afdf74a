"""Names for the numbers in what `verify` finds. Not for the log, which names no member."""

import re

from accounts.models import Player
from banks.models import Account
from games.models import Table
from gorbclub.web.statements import owners
from tournaments.models import Entry, Tournament
from tournaments.models.seasons import Season

_MENTION = re.compile(r"\b(account|entry|player|season|table|tournament) (\d+)\b")


def named(problem: str) -> str:
    """As in "account 51 (the wallet of Anna) holds 1007"."""
    return _MENTION.sub(_with_name, problem)


def _with_name(mention: re.Match[str]) -> str:
    kind, pk = mention[1], int(mention[2])
    name: object
    if kind == "account":
        name = _account(pk)
    elif kind == "entry":
        entry = Entry.objects.filter(pk=pk).values_list("player__name", "tournament__name").first()
        name = entry and " in ".join(entry)
    elif kind == "table":
        table = Table.objects.filter(pk=pk).first()
        name = table and table.get_absolute_url()
    else:
        rows = {
            "player": Player.objects,
            "season": Season.objects,
            "tournament": Tournament.objects,
        }
        name = rows[kind].filter(pk=pk).first()
    return f"{mention[0]} ({name})" if name else mention[0]


def _account(pk: int) -> str | None:
    if not (account := Account.objects.filter(pk=pk).first()):
        return None
    if account.kind == Account.Kind.MINT:
        match list(Table.objects.filter(mint=account)[:2]):
            case [table]:
                return f"the mint at {table.get_absolute_url()}"
        return f"the mint of {account.currency} chips"
    owner, place = owners.owner_of(account), owners.place_of(account)
    words = f"the {account.kind}"
    if not isinstance(owner, Table):
        words += f" of {owner or 'a forgotten guest'}"
    return f"{words} at {place.get_absolute_url()}" if isinstance(place, Table) else words
