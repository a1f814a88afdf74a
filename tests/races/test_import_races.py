from functools import partial

import pytest

from accounts.models import AuditEntry, Member
from banks import ledger
from gorbclub.lists import importing
from tests.races.test_races import at_once
from tests.support.lists import CLEAN, read, tabbed

pytestmark = pytest.mark.usefixtures("committing")


def test_a_list_imported_twice_at_once_gives_its_chips_once():
    plan = importing.preview(read(tabbed(CLEAN)))
    refused = at_once(*[partial(importing.carry_out, plan, None, "list")] * 2)
    assert refused == ["name_taken"]
    assert (Member.objects.count(), AuditEntry.objects.count()) == (3, 1)
    assert ledger.balance(ledger.mint()) == -2540
