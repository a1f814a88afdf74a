"""A large event's lists at the desk come a page at a time, and anybody can be found in them."""

import re

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from core.sockets import presence
from tests.support.club import fresh, member, open_tables, start, tournament_of
from tests.support.control import company, control, skip_round
from tests.support.desk import ADMIN, form_values, values_on
from tests.support.html import parse, words
from tournaments.control_room import player_field, seating
from tournaments.models import Entry, KeptApart, Match, Placing, Ruling

pytestmark = pytest.mark.usefixtures("db", "clock")

KEEP_APART = "/admin/tournaments/keptapart/add/"


def crowd(count, first=0):
    return [member(f"Player {number:03}") for number in range(first, first + count)]


def settings_page(cup):
    return f"{ADMIN}/{cup.pk}/change/"


def rulings_page(cup):
    return f"/admin/tournaments/ruling/of/{cup.pk}/"


def tables_on(page):
    starts = (re.match(r"Table (\d+)", text) for text in parse(page).stripped_strings)
    return [int(start[1]) for start in starts if start]


def names_on(page):
    return set(re.findall(r"Player \d{3}", words(parse(page))))


def address(page, part):
    """The first link or form on the page whose URL matches `part`."""
    urls = (each.get("action") or each["href"] for each in parse(page).select("a[href], [action]"))
    return next(url for url in urls if re.search(part, url))


def table_of(cup, person):
    return Match.objects.get(round__tournament=cup, placings__player=person.player).number


@pytest.fixture
def sixty():
    return crowd(60)


@pytest.fixture
def cup(sixty, clock):
    return fresh(start(tournament_of(sixty, table_size=2), clock))


def test_a_club_of_forty_sees_everything_with_no_search_or_pages(desk, clock):
    cup = start(tournament_of(crowd(40), table_size=2), clock)
    for page in (desk.get(control(cup)), desk.get(settings_page(cup))):
        assert (len(names_on(page)), len(tables_on(page))) == (40, 20)
        assert not parse(page).select("[role=search]")
        assert "pager" not in page.text


@pytest.mark.parametrize(
    "tournament_settings", [{}, {"previews_seating": True}, {"is_in_person": True}]
)
def test_twice_the_field_takes_no_more_queries_and_no_longer_pages(
    desk, clock, tournament_settings
):
    def costs(people):
        cup = start(tournament_of(people, table_size=2, **tournament_settings), clock)
        with CaptureQueriesContext(connection) as queries:
            size = sum(len(desk.get(each).content) for each in (control(cup), settings_page(cup)))
        return len(queries), size

    (queries, size), (more_queries, more_size) = costs(crowd(60)), costs(crowd(120, first=60))
    assert more_queries <= queries
    assert more_size < size * 1.05


@pytest.mark.parametrize("settings_", [{}, {"previews_seating": True}, {"is_in_person": True}])
def test_only_the_tables_that_are_shown_have_their_placings_loaded(desk, clock, sixty, settings_):
    cup = start(tournament_of(sixty, table_size=2, **settings_), clock)
    loaded = set()

    def note(instance, **_signal):
        loaded.add(instance.match_id)

    post_init.connect(note, Placing)
    try:
        shown = [tables_on(desk.get(page(cup))) for page in (control, settings_page)]
    finally:
        post_init.disconnect(note, Placing)
    assert len(loaded) == len(shown[0]) == 25


def test_a_page_of_standings_holds_on_to_no_other_rows(desk, cup):
    page = desk.get(settings_page(cup), {"page": 2}).context["rows_page"]
    assert (len(page), page.paginator.object_list) == (10, range(60))


def test_a_table_in_trouble_is_on_the_first_page_and_the_rest_follow(desk, cup):
    tables = [each for each in open_tables(cup) if each.match.number != 29]
    presence.report({f"table.{t.pk}": {s.player_id: 1 for s in t.seats.all()} for t in tables})
    first = desk.get(control(cup))
    assert tables_on(first) == [29, *range(1, 25)]
    assert "Tables still playing: 30 of 30" in first.text
    assert "Tables that need attention, shown first: 1" in first.text
    assert tables_on(desk.get(control(cup) + address(first, "tables=2"))) == [25, 26, 27, 28, 30]


@pytest.mark.parametrize("page", [control, settings_page])
def test_a_table_is_found_by_its_number_or_by_a_player(desk, cup, sixty, page):
    Member.objects.filter(pk=sixty[57].pk).update(full_name="Вера Лесная")
    for typed in ("player 057", "лесная вера"):
        assert tables_on(desk.get(page(cup), {"q": typed})) == [table_of(cup, sixty[57])]
    assert tables_on(desk.get(page(cup), {"q": "Стол 28"})) == [28]
    assert tables_on(desk.get(page(cup), {"q": "28"}))[0] == 28


@pytest.mark.parametrize("typed", ["nobody", "9" * 300, "<b>x", "%", "²²²²²²²"])
def test_a_search_that_finds_nothing_says_so(desk, cup, typed):
    page = desk.get(settings_page(cup), {"q": typed, "page": typed, "tables": "-1"})
    assert "<b>x" not in page.text
    assert "Nobody was found." in page.text


def test_a_tap_and_a_form_both_lead_back_to_the_search(desk, cup):
    here = f"{control(cup)}?q=player&tables=2"
    page = desk.get(here)
    assert desk.post(address(page, r"table/\d+/pause")).url == here
    form = address(page, r"table/\d+/time")
    assert desk.post(form, form_values(desk, form)).url == here


def test_checking_in_goes_a_page_at_a_time_and_keeps_its_place(desk, sixty):
    cup = tournament_of(sixty, check_in_minutes=24 * 60)
    Entry.objects.update(is_checked_in=False)
    here = f"{settings_page(cup)}?absent=2"
    page = desk.get(here)
    assert "Yet to check in: 60" in page.text
    assert [*map(words, parse(page).select("button"))].count("Mark as here") == 10
    assert desk.post(address(page, "check-in")).url == here
    assert "Yet to check in: 59" in desk.get(here).text


def test_standings_are_paged_and_one_who_is_found_can_be_removed(desk, cup):
    skip_round(cup)
    for path in (control(cup), settings_page(cup)):
        pages = [desk.get(path, {"page": number}).context["rows"] for number in (1, 2)]
        assert [len(rows) for rows in pages] == [50, 10]
        last = pages[1][-1]
        found = desk.get(path, {"q": last.standing.entry.player.name})
        assert [row.place for row in found.context["rows"]] == [last.place]
    assert (
        desk.post(address(found, "remove"), {"reason": "Left"}).url
        == found.wsgi_request.get_full_path()
    )


def test_finished_tables_are_paged_and_found_for_a_ruling(desk, cup):
    skip_round(cup)
    assert tables_on(desk.get(rulings_page(cup))) == [*range(1, 26)]
    assert tables_on(desk.get(rulings_page(cup), {"q": "table 30", "round": 1})) == [30]


def send_ruling(desk, link, **answers):
    """Open the form, send it for its preview, and confirm that."""
    path = link.partition("?")[0]
    form = desk.get(link)
    assert not parse(form).select(".errorlist")
    preview = desk.get(path, values_on(form) | answers)
    seen = parse(preview).select_one("button[name=seen]")["value"]
    return desk.post(preview.wsgi_request.get_full_path(), values_on(preview) | {"seen": seen})


@pytest.mark.parametrize(
    ("page", "link"),
    [(control, "ruling/player"), (settings_page, "ruling/player"), (rulings_page, "ruling/void")],
)
def test_a_ruling_leads_back_to_the_search(desk, cup, page, link):
    skip_round(cup)
    here = f"{page(cup)}?q=player+057"
    made = send_ruling(desk, address(desk.get(here), link), points=1, reason="Late")
    assert (made.url, Ruling.objects.count()) == (here, 1)


@pytest.mark.parametrize("query", ["", "?next=https://elsewhere.test/", "?next=//elsewhere.test/"])
def test_with_no_search_of_ours_a_ruling_leads_to_the_list_of_rulings(desk, cup, query):
    link = f"/admin/tournaments/ruling/player/{cup.entries.first().pk}/{query}"
    assert send_ruling(desk, link, points=1, reason="Late").url == rulings_page(cup)


def test_a_preview_of_a_ruling_lists_the_largest_changes(desk, cup):
    skip_round(cup)
    leader = desk.get(settings_page(cup)).context["rows"][0].standing.entry
    answers = {"sanction": "disqualification", "reason": "Marked cards", "token": "t"}
    page = desk.get(f"/admin/tournaments/ruling/player/{leader.pk}/", answers)
    shown = [each.player for each in page.context["places"]["shown"]]
    assert (len(shown), leader.player in shown) == (50, True)
    assert "Others with smaller changes: 10" in page.text


class TestChoosingOneOfMany:
    @pytest.fixture(autouse=True)
    def _five_are_many(self, monkeypatch):
        monkeypatch.setattr(player_field, "MAX_LISTED", 4)

    def test_the_form_lists_nobody_and_takes_whole_names(self, desk):
        one, other, *_rest = crowd(6)
        assert not names_on(desk.get(KEEP_APART))
        desk.post(KEEP_APART, {"one_search": "player 000", "other_search": "Player 001 "})
        pair = KeptApart.objects.get()
        assert {pair.one, pair.other} == {one.player, other.player}

    def test_part_of_a_name_offers_those_it_finds_and_keeps_the_other_choice(self, desk):
        people = crowd(12)
        again = desk.post(KEEP_APART, {"one_search": "Player 003", "other_search": "yer 01"})
        assert "Choose one of those found." in again.text
        assert names_on(again) == {"Player 003", "Player 010", "Player 011"}
        assert not KeptApart.objects.exists()
        desk.post(KEEP_APART, {"one": people[3].player_id, "other": people[11].player_id})
        assert KeptApart.objects.count() == 1

    def test_a_name_that_is_nobodys_is_an_error(self, desk):
        crowd(6)
        again = desk.post(KEEP_APART, {"one_search": "<Zed> 100%", "other": "x"})
        assert "is called “<Zed> 100%”" in words(parse(again))

    def test_one_of_a_pair_is_changed_by_name(self, desk):
        one, other, third, *_rest = (each.player for each in crowd(6))
        pair = KeptApart.objects.create(one=one, other=other)
        path = f"/admin/tournaments/keptapart/{pair.pk}/change/"
        desk.post(path, form_values(desk, path) | {"other_search": third.name})
        assert KeptApart.objects.values_list("one", "other").get() == (one.pk, third.pk)

    def test_two_are_swapped_by_name(self, desk, clock):
        cup = fresh(start(tournament_of(crowd(6), table_size=2, previews_seating=True), clock))
        held = seating.held_round(cup)
        (one, _), (other, _), _ = company(held)
        path = control(cup, f"round/{held.pk}/swap/")
        typed = {"one_search": one.name, "other_search": other.name}
        desk.post(path, form_values(desk, path) | typed)
        assert [table[0] for table in company(held)[:2]] == [other, one]

    def test_a_substitute_is_named_or_else_is_a_bot(self, desk, clock):
        cup = start(tournament_of(crowd(2), table_size=2), clock)
        free = crowd(6, first=2)
        path = address(desk.get(control(cup)), "replace")
        assert "A bot" in map(words, parse(desk.get(path)).select("option"))
        found = desk.post(path, {"substitute_search": "yer 00", "reason": "Ill"})
        desk.post(path, values_on(found))  # which, with nobody chosen, must not mean a bot
        assert not open_tables(cup)[0].seats.exclude(replaced_by=None).exists()
        desk.post(path, {"substitute": "", "substitute_search": "Player 004", "reason": "Ill"})
        assert open_tables(cup)[0].seats.filter(replaced_by=free[2].player).exists()
