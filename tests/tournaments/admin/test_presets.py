"""What fills the scheduling form in: last time's settings, the club's presets and the speeds."""

from datetime import UTC, datetime, timedelta

import pytest

from accounts import club
from accounts.models import HOUSE_RULES, Club
from tests.support.club import fresh, members, start, tournament_of
from tests.support.control import audited
from tests.support.desk import ADMIN, add, form_values, save, values_on
from tests.support.html import parse, words
from tournaments import organizer_actions
from tournaments.admin.speeds import SPEEDS, Pauses
from tournaments.models import ClubPreset, Tournament
from tournaments.models.series import settings_of
from tournaments.schedule import club_presets, recurring

pytestmark = pytest.mark.usefixtures("clock")  # Friday, 1 March, 18:00

UNUSUAL = {"trick_pause_ms": 7, "hand_pause_ms": 0, "bot_pause_ms": 9}
SLOW, NORMAL, FAST = SPEEDS


def pauses(row):
    return Pauses.of(fresh(row).pace())


def speed_on(page):
    return words(parse(page).select_one("[name=speed][checked]").parent)


def test_same_as_last_time_copies_the_last_one_played_to_next_week(clock, desk, organizer):
    assert "Same as last time" not in desk.get(f"{ADMIN}/add/").text
    last = tournament_of(members(2), later_antes="20-40", buy_in=7, **UNUSUAL)
    clock.shift(timedelta(minutes=4, seconds=3))
    organizer_actions.start(last.pk, organizer)
    tournament_of([], name="Another", starts_at=datetime(2030, 3, 20, tzinfo=UTC))
    save(desk, f"{ADMIN}/add/?preset=last")
    new = Tournament.objects.latest("pk")
    assert settings_of(new) == settings_of(fresh(last))
    assert new.starts_at == datetime(2030, 3, 8, 18, tzinfo=UTC)


def test_copied_rules_that_are_not_the_clubs_are_shown(desk):
    def is_shown(query):
        page = parse(desk.get(f"{ADMIN}/add/{query}"))
        return bool(page.select(f"details[open] [name={HOUSE_RULES[0]}]"))

    tournament_of([], **{HOUSE_RULES[0]: True})
    assert (is_shown(""), is_shown("?preset=last")) == (False, True)


def test_a_preset_is_saved_replaced_used_and_removed(desk):
    add(desk, starts_at="2030-03-12T19:30", buy_in=7, speed=str(FAST))
    cup = Tournament.objects.get()
    for buy_in in (7, 8):
        Tournament.objects.update(buy_in=buy_in)
        desk.post(f"{ADMIN}/{cup.pk}/preset/", {"name": "Вторник"})
    preset = ClubPreset.objects.get()
    link = parse(desk.get(f"{ADMIN}/add/")).find("a", string="Вторник")["href"]
    save(desk, f"{ADMIN}/add/{link}")
    new = Tournament.objects.get(name="Вторник")
    assert (new.buy_in, pauses(new)) == (8, FAST)
    assert new.starts_at == datetime(2030, 3, 5, 19, 30, tzinfo=UTC)

    desk.post(f"{ADMIN}/presets/{preset.pk}/remove/")
    assert (ClubPreset.objects.count(), Tournament.objects.count()) == (0, 2)
    assert form_values(desk, f"{ADMIN}/add/{link}")["name"] == ""
    assert [each for each in audited() if "preset" in each] == [
        "preset",
        "preset",
        "preset_removed",
    ]


def test_a_preset_follows_the_clubs_house_rules(organizer):
    preset, changed = club_presets.save(tournament_of([]), "Usual", organizer), Club.get()
    setattr(changed, HOUSE_RULES[0], True)
    club.change(changed, [HOUSE_RULES[0]], organizer)
    assert getattr(fresh(preset), HOUSE_RULES[0])


def test_pauses_of_no_speed_survive_an_edit_until_a_speed_is_chosen(desk):
    cup = tournament_of([], **UNUSUAL)
    series = recurring.make_recurring(cup.pk, "weekly")
    own, whole = f"{ADMIN}/{cup.pk}/change/", f"/admin/tournaments/series/{series.pk}/change/"
    for row, page in ((cup, own), (series, whole)):
        assert speed_on(save(desk, page, name="Renamed")) == "Custom"
        assert (fresh(row).name, pauses(row)) == ("Renamed", (7, 0, 9))
    save(desk, whole, speed=str(SLOW))
    assert {pauses(each) for each in (series, *Tournament.objects.all())} == {SLOW}
    assert "Custom" not in desk.get(own).text


def test_copied_pauses_survive_an_error_elsewhere_on_the_form(desk):
    tournament_of([], **UNUSUAL)
    refused = save(desk, f"{ADMIN}/add/?preset=last", name="")
    desk.post(f"{ADMIN}/add/", values_on(refused) | {"name": "Again"})
    assert pauses(Tournament.objects.get(name="Again")) == (7, 0, 9)


@pytest.mark.parametrize("speed", ["fast", "1-2", "1-2-3-4", "99999-0-0", "-1-0-0", "²-0-0"])
def test_a_speed_that_cannot_be_is_refused(desk, speed):
    assert parse(add(desk, speed=speed)).select(".errors.field-speed")
    assert not Tournament.objects.exists()


def test_the_speed_is_fixed_at_the_start_and_the_name_is_not(clock, desk):
    cup = start(tournament_of(members(2), **NORMAL._asdict()), clock)
    page = save(desk, f"{ADMIN}/{cup.pk}/change/", name="Renamed", speed=str(FAST))
    assert words(parse(page).select_one(".field-speed .readonly")) == "Normal"
    assert (fresh(cup).name, pauses(cup)) == ("Renamed", NORMAL)


def test_a_preset_skips_the_dates_that_a_series_has_taken(desk):
    add(desk, name="Friday night", starts_at="2030-03-01T19:00", repeat="weekly")
    last = Tournament.objects.latest("starts_at").starts_at
    for preset in ("friday", "last"):
        values = form_values(desk, f"{ADMIN}/add/?preset={preset}")
        assert values["starts_at"] == f"{last + timedelta(weeks=1):%Y-%m-%dT%H:%M}"
        assert values["expected"] == "16"
