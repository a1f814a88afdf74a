from functools import partial

import pytest

from accounts.models import AuditEntry, Member
from banks import ledger
from gorbclub.desk.spreadsheets import importer, planner
from tests.support.lists import CLEAN, planned, tabbed
from tests.support.racing import at_once

pytestmark = pytest.mark.usefixtures("committing")


def test_a_list_imported_twice_at_once_gives_its_chips_once():
    plan = planned(tabbed(CLEAN))
    refused = at_once(*[partial(importer.import_members, plan, None, "list")] * 2)
    assert refused == ["name_taken"]
    assert (Member.objects.count(), AuditEntry.objects.count()) == (3, 1)
    assert ledger.balance(ledger.mint()) == -2540


def test_two_lists_with_the_same_names_in_opposite_orders_do_not_deadlock(monkeypatch):
    monkeypatch.setattr(importer, "_BATCH", 1)
    plan = planned(tabbed(CLEAN))
    plans = [plan, planner.Plan(plan.newcomers[::-1])]
    refused = at_once(*(partial(importer.import_members, each, None, "list") for each in plans))
    assert (set(refused), Member.objects.count()) == ({"name_taken"}, 3)
    assert ledger.balance(ledger.mint()) == -2540
