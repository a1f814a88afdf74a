import pytest

from accounts import about, changes, membership, wallets
from accounts.models import AuditEntry, Club, NewsItem, Player
from gorbclub.desk.members import closure, name_changes
from tests.support.club import fresh, member, members, start, tournament_of
from tests.support.control import skip_to_the_end
from tests.support.desk import ADMIN, save
from tests.support.html import parse, words
from tournaments import organizer_actions
from tournaments.control_room import timing
from tournaments.control_room.search import Search
from tournaments.models import KeptApart, Season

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


def test_a_season(desk):
    days = {"first_day": "2030-01-01", "last_day": "2030-05-31"}
    save(desk, "/admin/tournaments/season/add/", name="Spring", **days)
    page = f"/admin/tournaments/season/{Season.objects.get().pk}/change/"
    save(desk, page, last_day="2030-06-30", best_of=8)
    assert sorted(latest(desk)) == [
        "Best results that count: — → 8",
        "Last day: 31 May 2030 → 30 June 2030",
    ]


def test_a_pair_kept_apart(clock, desk):
    anna, boris, vera = (member(name).player for name in ("Anna", "Boris", "Vera"))
    pair, cup = KeptApart.objects.create(one=anna, other=boris), tournament_of([])
    save(desk, f"/admin/tournaments/keptapart/{pair.pk}/change/", other=vera.pk, tournament=cup.pk)
    assert latest(desk) == [
        f"Players: {pair} → {fresh(pair)}",
        f"Tournament: Every tournament → {cup}",
    ]


def test_bots_are_counted_and_found_by_their_russian_names(clock, desk, organizer):
    cup = tournament_of([])
    for count in (13, 12):
        organizer_actions.set_bots(cup.pk, "greedy", count, organizer)
    assert latest(desk) == ["Bots: 13 → 12"]

    def found(text):
        return sorted(Player.objects.get(pk=pk).name for pk in Search(cup, {"q": text}).player_ids)

    assert found("антон") == ["Anton-bot", "Anton-bot 2"]
    assert (found("Антон-бот 2"), found("Анфиса")) == (["Anton-bot 2"], [])
    organizer_actions.remove(cup.entries.get(player__name="Gleb-bot"), "Too strong", organizer)
    for page in (LOG, "/admin/banks/transfer/"):
        rows = [desk.get(page, {"q": name}).context["cl"].result_list for name in ("глеб", "gleb")]
        assert list(rows[0]) == list(rows[1]) != []


def test_the_logo(desk, organizer):
    about.set_logo((b"one", b"one"), organizer)
    assert latest(desk) == ["Logo: — → a new picture"]
    about.set_logo((b"two", b"two"), organizer)
    assert latest(desk) == ["Logo: the old picture → a new picture"]
    about.set_logo(None, organizer)
    assert latest(desk) == ["Logo: the old picture → —"]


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
