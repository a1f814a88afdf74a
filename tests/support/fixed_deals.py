"""Tables that deal the same cards on every run.

A real deck follows from a secret and from the players' randomness, so it cannot be chosen. Here a
table with no commitment, which no real table lacks, deals from a named series and has no proofs.
Every other table deals and is verified as usual.

`conftest.py` installs this in the test process. A real server gets it through `SERVER_ENV`.
"""

import hashlib
import hmac

from games.fairness import commitments, verification
from games.models import Commitment, Table
from tests.support.server import ROOT

DEFAULT_SERIES = "01"
SERVER_ENV = {
    "DJANGO_SETTINGS_MODULE": "tests.support.fixed_deals_settings",
    "PYTHONPATH": str(ROOT),
}

_series = {}
"""By table code. Another process cannot see this, and deals the default series."""
_real_shuffle_for, _real_fault = commitments.shuffle_for, verification._fault


def install():
    commitments.shuffle_for, verification._fault = _shuffle_for, _fault


def is_installed():
    return commitments.shuffle_for is _shuffle_for


def use(table, series=DEFAULT_SERIES):
    """Make a table that has dealt nothing deal from `series`, which is any text in hex.

    If the table has been changed since it opened, the caller must raise its version.
    """
    _series[table.code] = series
    unused, table.commitment = table.commitment_id, None
    Table.objects.filter(pk=table.pk).update(commitment=None)
    Commitment.objects.filter(pk=unused).delete()


def seed_for_hand(series, number):
    return hmac.digest(bytes.fromhex(series), f"hand {number}".encode(), hashlib.sha256)


def _shuffle_for(live, hand):
    if live.table.commitment_id:
        _real_shuffle_for(live, hand)
    else:
        hand.seed = seed_for_hand(_series.get(live.table.code, DEFAULT_SERIES), hand.number).hex()


def _fault(hand, commitment, contributions):
    is_fixed = not (hand.commitment or hand.table__commitment)
    return None if is_fixed else _real_fault(hand, commitment, contributions)
