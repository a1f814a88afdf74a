import pytest

from accounts import wallets
from banks import ledger
from banks.ledger import Line
from banks.models import Reason, Transfer
from banks.pagination import Cursor, TransferSelection
from gorbclub.web.statements import views
from gorbclub.web.statements.admin import TransferAdmin
from tests.support import html
from tests.support.club import (
    casual_table,
    member,
    members,
    open_tables,
    play_hand,
    start,
    tournament_of,
    wait_for_deadline,
)

pytestmark = pytest.mark.django_db

LEDGER = "/admin/banks/transfer/"


@pytest.fixture
def people():
    """With postings of two transfers each, one of which is between the two wallets."""
    anna, boris = members(2)
    one, other, mint = anna.player.wallet_id, boris.player.wallet_id, ledger.mint()
    for number, reason in enumerate([Reason.ANTE, Reason.PRIZE, Reason.GRANT] * 4):
        ledger.post(str(number), reason, [Line(mint, one, 2), Line(one, other, 1)])
    return anna, boris


@pytest.mark.parametrize("reason", ["", "ante", "prize", "refund"])
@pytest.mark.parametrize("wallets", [None, 1, 2])
def test_reading_a_few_at_a_time_either_way_finds_each_transfer_once(people, reason, wallets):
    accounts = wallets and [each.player.wallet_id for each in people[-wallets:]]
    wanted = [
        each.pk
        for each in Transfer.objects.select_related("posting").order_by("pk")
        if reason in ("", each.posting.reason)
        and (not accounts or {each.source_id, each.destination_id} & set(accounts))
    ]
    selection = TransferSelection(accounts=accounts, reason=reason)
    for forwards in (True, False):
        found = selection.ids(Cursor(None, forwards), 3)
        while found and (more := selection.ids(Cursor(found[-1], forwards), 3)):
            found += more
            assert len(found) <= len(wanted)
        assert found == sorted(wanted, reverse=not forwards)


def test_a_statements_pages_lead_both_ways_and_new_chips_do_not_shift_them(client, monkeypatch):
    monkeypatch.setattr(views, "PER_PAGE", 2)
    anna = member("Anna")
    for amount in range(1, 5):
        wallets.grant(anna.player, amount, str(amount))
    client.force_login(anna)

    def read(**query):
        shown = client.get("/statement/", query).context
        return [line.change for line in shown["lines"]], shown["page"]

    changes, first = read()
    assert (changes, first.newer) == ([4, 3], None)
    wallets.grant(anna.player, 5, "5")
    changes, second = read(before=first.older)
    assert changes == [2, 1]
    changes, last = read(before=second.older)
    assert (changes, last.older) == ([1000], None)
    assert read(after=last.newer) == read(before=first.older)
    changes, back = read(after=second.newer)
    assert changes == [4, 3]
    assert read(after=back.newer)[0] == [5, 4]
    for odd in ("x", "0", "1", "9" * 30, "²"):
        assert read(before=odd)[0] == [5, 4]


def test_the_ledgers_older_page_keeps_its_filters_and_a_new_filter_starts_afresh(
    desk, people, monkeypatch
):
    monkeypatch.setattr(TransferAdmin, "list_per_page", 3)
    query = {"q": "борис", "posting__reason__exact": "prize", "source__currency__exact": "club"}
    first = desk.get(LEDGER, query)
    older = first.context["cl"].page.older
    kept = f"posting__reason__exact=prize&source__currency__exact=club&before={older}"
    assert html.parse(first).select(f'a[href$="{kept}"]')
    second = desk.get(LEDGER, query | {"before": older})
    assert [each.posting.key for each in second.context["cl"].result_list] == ["1"]
    assert "before" not in str(html.parse(second).main)
    assert not desk.get(LEDGER, {"source__currency__exact": "table"}).context["cl"].result_list


@pytest.mark.parametrize("is_listed", [True, False])
def test_the_ledger_does_not_give_organizers_the_link_to_a_private_table(clock, desk, is_listed):
    anna, boris = members(2)
    table = casual_table([anna, boris], is_listed=is_listed)
    wait_for_deadline(table, clock)
    play_hand(table)
    ante = Transfer.objects.filter(destination=table.bank_id).earliest("pk")
    for text in (
        desk.get(LEDGER).text,
        desk.get(f"{LEDGER}{ante.pk}/change/").text,
        desk.get("/admin/lists/ledger/csv/").getvalue().decode(),
    ):
        assert (table.code in text, f"#{table.pk}" in text) == (False, True)
    assert (table.code in desk.get(f"{LEDGER}statement/{anna.player_id}/").text) == is_listed
    desk.force_login(anna)
    assert table.code in desk.get("/statement/").text


def test_the_desk_opens_the_ledger_on_club_chips_and_a_bank_is_named_by_its_table(clock, desk):
    cup = start(tournament_of(members(2)), clock)
    [table] = open_tables(cup)
    wait_for_deadline(table, clock)
    play_hand(table)
    assert html.parse(desk.get("/admin/")).find("a", href=f"{LEDGER}?source__currency__exact=club")
    assert "Bank: Friday Cup · Round 1, table 1" in desk.get(LEDGER).text
