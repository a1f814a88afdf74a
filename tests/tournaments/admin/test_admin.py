import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import AuditEntry, Club
from tests.support.club import chips, fresh, member, members, play_round, start, tournament_of
from tests.support.control import skip_to_the_end
from tests.support.desk import ADMIN, add, form_values, save
from tests.support.html import parse, words
from tournaments.admin.presets import PRESETS
from tournaments.admin.speeds import Pauses
from tournaments.entries import registration
from tournaments.models import KeptApart, Tournament, TournamentSettings

PAIRS = "/admin/tournaments/keptapart"


def test_the_start_is_read_by_the_clubs_clock(clock, desk):
    Club.objects.update(time_zone="Asia/Yekaterinburg")
    add(desk)
    assert Tournament.objects.get().due_at == datetime(2030, 3, 8, 14, tzinfo=UTC)


def test_a_start_at_a_doubled_hour_is_the_first_of_the_two(clock, desk):
    Club.objects.update(time_zone="Europe/Berlin")
    add(desk, starts_at="2030-10-27T02:30")
    assert Tournament.objects.get().starts_at == datetime(2030, 10, 27, 0, 30, tzinfo=UTC)


KNOCKOUT, PLAYOFF = {"format": "knockout"}, {"format": "swiss-playoff"}
CANNOT_WORK = [
    ("starts_at", "already passed", {"starts_at": "2030-02-01T19:00"}),
    ("starts_at", "Check the year", {"starts_at": "0001-01-01T00:00", "start_by_hand": "on"}),
    ("starts_at", "skip that time", {"starts_at": "2030-03-31T02:30"}),
    ("last_date", "before the first", {"repeat": "weekly", "last_date": "2030-03-07"}),
    ("last_date", "would not repeat", {"repeat": "weekly", "last_date": "2030-03-14"}),
    ("repeat", "last seven days", {"repeat": "month_end"}),
    ("stack", "at least one ante", {"stack": 5}),
    ("prize_shares", "add up to 100", {"prize_shares": "60, 30"}),
    ("table_size", "less than or equal to 7", {"table_size": 8}),
    ("buy_in", "less than or equal to", {"buy_in": 10**12}),
    ("max_players", "below the minimum", {"min_players": 8, "max_players": 6}),
    ("round_count", "how many rounds", {"round_count": ""}),
    ("late_entry_rounds", "before the last round", {"late_entry_rounds": 5}),
    ("no_larger", "tables of two", {"table_size": 2, "no_larger": "on"}),
    ("advancing", "nobody is out", KNOCKOUT | {"advancing": 4}),
    ("advancing", "At most half", {"format": "double-knockout", "advancing": 3}),
    ("third_place", "for tables of two", KNOCKOUT | {"third_place": "on"}),
    ("third_place", "four or more", PLAYOFF | {"table_size": 2, "third_place": "on"}),
    (
        "third_place",
        "four or more",
        KNOCKOUT | {"table_size": 2, "third_place": "on", "max_players": 3},
    ),
    ("playoff_size", "above the maximum", PLAYOFF | {"playoff_size": 9, "max_players": 8}),
]


def reason_beside(field, page):
    error = parse(page).select_one(f".errors.field-{field} > .errorlist > li")
    assert all(each.has_attr("open") for each in error.find_parents("details"))
    return words(error)


@pytest.mark.parametrize(("field", "reason", "values"), CANNOT_WORK)
def test_a_setting_that_cannot_work_is_refused_with_the_reason_beside_it(
    clock, desk, field, reason, values
):
    Club.objects.update(time_zone="Europe/Berlin")
    assert reason in reason_beside(field, add(desk, **values))
    desk.cookies["django_language"] = "ru"
    assert not re.search("[a-z]", reason_beside(field, add(desk, **values)))
    assert not Tournament.objects.exists()


def test_a_form_sent_twice_schedules_one_series(clock, desk):
    add(desk, repeat="weekly")
    assert "already starts then" in add(desk, repeat="weekly").text
    assert Tournament.objects.count() == 2


def test_settings_that_the_format_does_not_read_do_no_harm(clock, desk):
    add(desk, advancing=6, third_place="on", playoff_size=200, max_players=3)
    assert Tournament.objects.get().format == "swiss"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_setting_is_on_the_form_and_the_rare_ones_are_folded(desk, language):
    desk.cookies["django_language"] = language
    page = parse(desk.get(f"{ADMIN}/add/"))
    boxes = {"later_antes": "ante"} | dict.fromkeys(Pauses._fields, "speed")
    for field in TournamentSettings._meta.fields:
        assert page.select(f"[name={boxes.get(field.name, field.name)}]")
    shown = [
        each["class"][1].removeprefix("field-") for each in page.select(".settings > .fields > *")
    ]
    assert shown == [
        "name",
        "starts_at",
        "format",
        "round_count",
        "buy_in",
        "is_in_person",
        "speed",
    ]
    assert not page.select(".settings details[open]")


@pytest.mark.parametrize(
    ("preset", "starts"),
    [
        ("friday", "03-08 19:00"),
        ("knockout", "03-01 19:30"),
        ("heads-up", "03-02 18:00"),
        ("duplicate", "03-02 19:00"),
        ("championship", "03-03 15:00"),
    ],
)
def test_a_preset_needs_only_saving(clock, desk, preset, starts):
    Club.objects.update(time_zone="Europe/Berlin")  # where it is Friday, 19:00
    save(desk, f"{ADMIN}/add/?preset={preset}")
    cup = Tournament.objects.get()
    assert f"{cup.starts_at + timedelta(hours=1):%m-%d %H:%M}" == starts
    assert {name: getattr(cup, name) for name in PRESETS[preset].settings} == PRESETS[
        preset
    ].settings


def test_friday_night_is_about_two_hours(desk):
    assert "16 players: about 2 h<" in desk.get(f"{ADMIN}/add/?preset=friday").text


def test_the_preview_follows_the_form_and_saves_nothing(clock, desk):
    values = form_values(desk, f"{ADMIN}/add/?preset=friday")
    values |= {"expected": 12, "round_count": 3, "prize_table": "growing", "repeat": "fortnightly"}
    by_script = desk.post(f"{ADMIN}/preview/", values)
    by_button = desk.post(f"{ADMIN}/add/", values | {"_preview": ""})
    for page in (by_script, by_button):
        assert "12 players: about 55 min" in page.text
        lists = [[*map(words, each.select("li"))] for each in parse(page).select("ol")]
        assert ["655", "327", "218"] in lists
        assert "Fri, 15 March, 19:00" in page.text
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    "values", [{}, {"format": "poker"}, {"table_size": 0}, {"expected": 10**9}, {"ante": "x"}]
)
def test_the_preview_of_a_broken_form_gives_the_reason(desk, values):
    sent = values and form_values(desk, f"{ADMIN}/add/") | values
    assert "errorlist" in desk.post(f"{ADMIN}/preview/", sent).text


def test_the_preview_counts_a_buy_in_that_is_fixed(clock, desk):
    cup = tournament_of(members(1), buy_in=7, max_players=10)
    values = form_values(desk, f"{ADMIN}/{cup.pk}/change/")
    assert "pool of 70" in desk.post(f"{ADMIN}/{cup.pk}/preview/", values).text


def test_a_form_left_open_since_before_the_start_cannot_undo_it(clock, desk):
    cup = tournament_of(members(2))
    values = form_values(desk, f"{ADMIN}/{cup.pk}/change/")
    start(cup, clock)
    desk.post(f"{ADMIN}/{cup.pk}/change/", values | {"name": "Renamed", "ante": 99})
    assert (fresh(cup).name, cup.status, cup.ante) == ("Friday Cup", "running", 10)
    desk.post(f"{ADMIN}/{cup.pk}/change/", values | {"name": "Renamed"})
    assert (fresh(cup).name, cup.status, cup.ante) == ("Renamed", "running", 10)


def test_start_says_when_there_are_too_few(desk):
    cup = tournament_of(members(1))
    assert "1 of the 2 needed" in desk.post(f"{ADMIN}/{cup.pk}/start/").text


def test_a_ruling_needs_a_reason_and_is_shown_as_text(clock, desk):
    cup = start(tournament_of(members(2)), clock)
    path = f"/admin/tournaments/ruling/player/{cup.entries.first().pk}/"
    values = {"sanction": "penalty", "points": "0.5", "token": "t"}
    assert "required" in desk.post(path, values | {"reason": " "}).text
    values |= {"reason": "<b>Late</b>"}
    assert "Say how many points" in desk.post(path, values | {"points": ""}).text
    desk.post(path, values | {"seen": desk.post(path, values).context["effects"].digest})
    assert "−0.50 — &lt;b&gt;Late&lt;/b&gt;" in desk.get(cup.get_absolute_url()).text
    assert AuditEntry.objects.get().reason == "<b>Late</b>"
    assert desk.get(f"/api/v1/tournaments/{cup.pk}/standings/").json()[-1]["points"] == -0.5


def test_the_organizer_sees_who_would_be_left_out_and_checks_them_in(clock, desk):
    anna, boris, clara, dima = members(4)
    cup = tournament_of([anna, boris, clara, dima], max_players=3, check_in_minutes=30)
    desk.post(check_in(cup, anna))  # she need not wait for it to open
    clock.move_to(cup.check_in_at)
    desk.post(check_in(cup, dima))
    page = desk.get(f"{ADMIN}/{cup.pk}/change/").text
    labels = [each["aria-label"] for each in parse(page).select("[action*=check-in] button")]
    assert labels == ["Mark as here: Clara", "Mark as here: Борис"]
    assert "Waiting list: 1" in page
    assert "2 players have not checked in" in desk.get(f"{ADMIN}/{cup.pk}/start/").text
    desk.post(f"{ADMIN}/{cup.pk}/start/")
    assert {entry.player for entry in cup.entries.all()} == {anna.player, dima.player}
    assert "Check-in is not open" in desk.post(check_in(cup, boris), follow=True).text


def check_in(cup, person):
    return f"{ADMIN}/{cup.pk}/check-in/{person.player_id}/"


def test_a_round_waits_for_a_player_whom_the_organizer_then_marks_as_back(clock, desk):
    anna, boris = members(2)
    cup = play_round(start(tournament_of([anna, boris]), clock), clock, asleep=[boris])
    assert "Break. Round 2 of 2" in desk.get(f"{ADMIN}/{cup.pk}/change/").text
    clock.move_to(cup.next_round_at)
    assert "is being seated" in desk.get(f"{ADMIN}/{cup.pk}/change/").text
    play_round(cup, clock)
    page = desk.get(f"{ADMIN}/{cup.pk}/change/").text
    assert "waiting for players" in page
    assert "Mark as back: Борис" in page
    back = f"{ADMIN}/{cup.pk}/back/{boris.player_id}/"
    assert desk.get(back).status_code == 405
    desk.post(back)
    clock.shift(5)
    assert play_round(cup, clock).round_number == 2


def test_a_knockouts_desk_offers_no_points(clock, desk):
    people = members(4)
    cup = start(tournament_of(people, format="knockout", table_size=2), clock)
    page = desk.get(f"{ADMIN}/{cup.pk}/change/").text
    ruling = desk.get(f"/admin/tournaments/ruling/player/{cup.entries.first().pk}/")
    assert "points" not in ruling.context["form"].fields
    assert "field-round_count" not in page
    for entry in cup.entries.filter(placings__match__number=1):
        registration.retire(cup.pk, entry.player)
    assert desk.get(f"{ADMIN}/{play_round(cup, clock).pk}/change/").status_code == 200


def test_the_desk_costs_no_more_queries_for_more_players(clock, desk):
    def queries(people):
        cup = tournament_of(people, max_players=len(people) // 2 + 1, check_in_minutes=90)
        cup.entries.update(is_checked_in=False)
        with CaptureQueriesContext(connection) as seen:
            desk.get(f"{ADMIN}/{cup.pk}/change/")
        return len(seen)

    people = members(7)
    assert queries(people[:3]) >= queries(people)


def test_a_pair_is_kept_apart_from_the_tournaments_page_until_it_is_released(clock, desk):
    anna, boris, *others = members(4)
    member("Aaron")
    cup = tournament_of([anna, boris, *others], table_size=2)
    form = f"{PAIRS}/add/?tournament={cup.pk}"
    entered, rest = parse(desk.get(form)).select("select[name=one] optgroup")
    assert ("Anna" in words(entered), "Aaron" in words(rest)) == (True, True)
    assert rest["label"] == "Other members"

    assert "two different" in save(desk, form, one=anna.player_id, other=anna.player_id).text
    assert "Anna, Борис" in save(desk, form, one=anna.player_id, other=boris.player_id).text
    assert "already kept" in save(desk, form, one=boris.player_id, other=anna.player_id).text
    tables = start(cup, clock).rounds.get().placings.filter(player__member__in=[anna, boris])
    assert len({placing.match_id for placing in tables}) == 2

    assert "Anna, Борис" in desk.get(f"{PAIRS}/").text
    desk.post(f"{PAIRS}/{KeptApart.objects.get().pk}/release/")
    assert not KeptApart.objects.exists()


def test_removing_a_latecomer_who_never_sat_says_that_the_buy_in_goes_back(clock, desk):
    *people, late = members(3)
    cup = start(tournament_of(people, late_entry_rounds=1), clock)
    seated, unseated = cup.entries.first(), registration.join(cup.pk, late.player)
    assert "gets no refund" in desk.get(f"{ADMIN}/entries/{seated.pk}/remove/").text
    path = f"{ADMIN}/entries/{unseated.pk}/remove/"
    assert "gets the buy-in back at the finish" in desk.get(path).text
    desk.post(path, {"reason": "Rude"})
    skip_to_the_end(cup, clock)
    assert (fresh(unseated).is_removed, chips(late)) == (True, 1000)


def test_the_forms_help_is_for_the_chosen_format(desk):
    form = desk.get(f"{ADMIN}/add/").context["adminform"].form
    hint = parse(form["table_size"].help_text).select_one
    assert words(hint(".summary-duplicate")).startswith("There are at least three tables")
    assert words(hint(".summary-swiss")).startswith("Everybody is seated")
    [only] = parse(form["round_count"].help_text).select("span")
    assert only["class"] == ["summary", "summary-round-robin"]
