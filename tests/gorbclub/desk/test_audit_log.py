import pytest

from accounts import about, changes, membership, wallets
from accounts.models import AuditEntry, Club, NewsItem
from gorbclub.desk.members import closure, name_changes
from tests.support.club import fresh, member, members, start, tournament_of
from tests.support.control import skip_to_the_end
from tests.support.desk import ADMIN, save
from tests.support.html import parse, words
from tournaments.control_room import timing

LOG = "/admin/accounts/auditentry/"


def latest(desk):
    """The newest entry's old and new values, as the log's page shows them."""
    row = parse(desk.get(LOG)).select_one("#result_list tbody tr")
    return [words(each) for each in row.select(".changes li")]


def test_the_clubs_settings(desk):
    page = f"/admin/accounts/club/{Club.get().pk}/change/"
    save(desk, page, daily_chips=0, joining="approval", rules_text="<b>Tea</b>\r\n\tat → nine")
    assert latest(desk) == [
        "Daily top-up: 100 → 0",
        "Joining the club: Anybody can join → By an organizer's approval",
        "The club's own paragraph: — → <b>Tea</b> at → nine",
    ]


def test_a_tournaments_settings_and_its_postponement(clock, desk, organizer):
    cup = tournament_of([])
    save(desk, f"{ADMIN}/{cup.pk}/change/", starts_at="2030-03-08T19:00")
    save(desk, f"{ADMIN}/{cup.pk}/change/", ante="10-20", is_rated="")
    assert sorted(latest(desk)) == ["Ante in later rounds: — → 20", "Counts for ratings: Yes → No"]
    timing.postpone(cup.pk, 15, organizer, "token")
    assert latest(desk) == ["Start time: 8 March 2030, 19:00 → 8 March 2030, 19:15"]


def test_a_members_chips_names_and_access(desk, organizer):
    anna = member("Anna")
    wallets.adjust(anna.player, -30, "Tea", organizer, "token")
    assert latest(desk) == ["Wallet: 1000 → 970"]
    name_changes.rename(anna, organizer, name="Аня")
    assert latest(desk) == ["Name: Anna → Аня"]
    name_changes.rename(anna, organizer, full_name="Анна Ким")
    assert latest(desk) == ["Full name: — → Анна Ким"]
    membership.set_role_or_access(anna, None, False, organizer, "Rude")
    assert [each.partition(": ")[2] for each in latest(desk)] == ["Yes → No"]


def test_news(desk, organizer):
    item = NewsItem(text="Friday")
    about.save_news(item, organizer)
    item.text = "Saturday"
    about.save_news(item, organizer)
    assert latest(desk) == ["Text: Friday → Saturday"]


def test_a_closed_account_leaves_no_name_among_the_values(clock, desk, organizer):
    anna = member("Зоя", full_name="Зоя Ёлкина")
    cup = start(tournament_of([anna, *members(1)], round_count=1), clock)
    skip_to_the_end(cup, clock)
    name_changes.rename(anna, organizer, name="1984", full_name="Зоя Палкина")
    name_changes.rename(anna, organizer, name="Zoe", full_name="")
    for contacts in ("Ask\nZoe", "Ask Ольга"):
        about.describe({"contacts": contacts}, organizer)
    closure.close(fresh(anna))
    kept = str(list(AuditEntry.objects.values_list("detail", "changes")))
    assert [each for each in ("Зоя", "лкина", "1984", "Zoe") if each in kept] == []
    assert f"Ask {fresh(anna).username} → Ask Ольга" in words(parse(desk.get(LOG)))


def test_an_entry_with_no_values_reads_as_it_did(desk):
    AuditEntry.objects.create(action="club", detail="Club name, Time zone")
    assert words(parse(desk.get(LOG)).select_one(".field-what_changed")) == "Club name, Time zone"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ЕЛКА", ["club"]),
        ("палка ольга", ["club"]),
        ("борис", ["chips"]),
        ("ЧАЙ 50%", ["chips"]),
        ("фишек", ["chips"]),
        ("елка борис", []),
        ("* [", []),
        ("я" * 5000, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_search_finds_every_word_in_any_case(desk, organizer, query, found):
    edit = changes.write(("Название", "Ёлка", "Палка"))
    AuditEntry.objects.create(action="club", organizer=organizer, changes=edit)
    AuditEntry.objects.create(action="chips", player=member("Борис").player, reason="За чай, 50%")
    desk.cookies["django_language"] = "ru"
    assert [each.action for each in desk.get(LOG, {"q": query}).context["cl"].result_list] == found
