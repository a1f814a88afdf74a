from datetime import UTC, datetime

import pytest

from accounts.models import AuditEntry, Club
from tests.support.club import fresh, members, start, tournament_of
from tournaments.models import Tournament

ADMIN = "/admin/tournaments/tournament"


def form_values(desk, path):
    form = desk.get(path).context["adminform"].form
    return {field.name: field.value() for field in form if field.value() not in (None, False)} | {
        name: 0 for name in form.fields if form[name].value() == 0 and name != "start_by_hand"
    }


def add(desk, **values):
    values = {"name": "Cup", "starts_at": "2030-03-08T19:00"} | values
    return desk.post(f"{ADMIN}/add/", form_values(desk, f"{ADMIN}/add/") | values)


def test_the_start_is_read_by_the_clubs_clock(clock, desk):
    Club.objects.update(time_zone="Asia/Yekaterinburg")
    add(desk)
    assert Tournament.objects.get().due_at == datetime(2030, 3, 8, 14, tzinfo=UTC)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"starts_at": "2030-02-01T19:00"}, "already passed"),
        ({"starts_at": "0001-01-01T00:00", "start_by_hand": "on"}, "Check the year"),
        ({"stack": 5}, "at least one ante"),
        ({"prize_shares": "60, 30"}, "add up to 100"),
        ({"table_size": 8}, "less than or equal to 7"),
        ({"buy_in": 10**12}, "less than or equal to"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_reason(clock, desk, values, message):
    assert message in add(desk, **values).text
    assert not Tournament.objects.exists()


def test_a_form_left_open_since_before_the_start_cannot_undo_it(clock, desk):
    cup = tournament_of(members(2))
    values = form_values(desk, f"{ADMIN}/{cup.pk}/change/")
    start(cup, clock)
    desk.post(f"{ADMIN}/{cup.pk}/change/", values | {"name": "Renamed", "ante": 99})
    assert (fresh(cup).name, cup.status, cup.ante) == ("Renamed", "running", 10)


def test_start_says_when_there_are_too_few(desk):
    cup = tournament_of(members(1))
    assert "1 of the 2 needed" in desk.post(f"{ADMIN}/{cup.pk}/start/").text


def test_a_ruling_needs_a_reason_and_is_shown_as_text(clock, desk):
    cup = start(tournament_of(members(2)), clock)
    path = f"{ADMIN}/entries/{cup.entries.first().pk}/ruling/"
    values = {"sign": -1, "points": "0.5", "token": "t"}
    assert "required" in desk.post(path, values | {"reason": " "}).text
    desk.post(path, values | {"reason": "<b>Late</b>"})
    assert "−0.50 — &lt;b&gt;Late&lt;/b&gt;" in desk.get(cup.get_absolute_url()).text
    assert AuditEntry.objects.get().reason == "<b>Late</b>"
    assert desk.get(f"/api/v1/tournaments/{cup.pk}/standings/").json()[-1]["points"] == -0.5
