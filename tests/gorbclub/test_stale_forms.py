"""An edit form stores only what its user changed, and names what changed or froze meanwhile."""

from datetime import timedelta

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from accounts import changes
from accounts.models import AuditEntry, Club, Topic
from accounts.notices import topics
from core.forms import EditForm
from tests.support.club import fresh, member, members, start_now, tournament_of
from tests.support.desk import ADMIN, form_values, save, values_on
from tournaments.control_room import timing
from tournaments.entries import registration
from tournaments.models import KeptApart, Season, Series
from tournaments.schedule import recurring, scheduling
from tournaments.seasons import services as seasons

pytestmark = pytest.mark.usefixtures("clock")

CLUB = "/admin/accounts/club/1/change/"


def page_of(thing):
    meta = thing._meta
    return reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[thing.pk])


def tab(desk, path):
    """Opens a form now, and returns the function that saves it later."""
    shown = form_values(desk, path)

    def send(**typed):
        sent = {name: value for name, value in (shown | typed).items() if value is not None}
        return desk.post(path, sent, follow=True)

    return send


def test_changing_the_welcome_chips_does_not_make_the_club_public_again(desk):
    later = tab(desk, CLUB)
    save(desk, CLUB, members_only="on")
    assert "The settings are saved" in later(welcome_chips=700).text
    assert (Club.get().members_only, Club.get().welcome_chips) == (True, 700)
    assert [each.label for each in changes.read(AuditEntry.objects.last().changes)] == [
        "Welcome chips"
    ]


def test_a_box_that_was_unticked_meanwhile_stays_so_and_one_can_be_unticked(desk):
    Club.objects.update(members_only=True)
    later = tab(desk, CLUB)
    Club.objects.update(offers_practice=False)
    later(members_only=None)
    assert (Club.get().members_only, Club.get().offers_practice) == (False, False)


def test_a_setting_that_both_changed_is_named_and_saved_only_by_a_second_save(desk):
    later = tab(desk, CLUB)
    save(desk, CLUB, joining="invitation", daily_chips=5)
    refused = later(joining="approval", name="Tricksters")
    [error] = refused.context["adminform"].form.errors["joining"]
    assert "“By invitation only”" in error
    assert (Club.get().joining, Club.get().name) == ("invitation", "Горб")

    desk.post(CLUB, values_on(refused))
    club = Club.get()
    assert (club.joining, club.name, club.daily_chips) == ("approval", "Tricksters", 5)


def test_the_same_change_made_twice_is_no_clash(desk):
    later = tab(desk, CLUB)
    save(desk, CLUB, daily_chips=5)
    assert "The settings are saved" in later(daily_chips=5).text


def test_a_new_name_undoes_no_postponement_and_no_buy_in(desk, organizer):
    cup = tournament_of([], description="Two\nlines")
    later = tab(desk, page_of(cup))
    put_off_to = cup.starts_at + timedelta(minutes=15)
    timing.postpone(cup.pk, 15, organizer, "token")
    scheduling.amend(cup.pk, {"buy_in": 30, "description": "One line"})
    later(name="Winter Cup")
    found = fresh(cup)
    assert (found.name, found.buy_in, found.description) == ("Winter Cup", 30, "One line")
    assert found.starts_at == put_off_to


def test_a_start_with_seconds_in_it_is_not_moved_by_a_form_that_cannot_show_them(desk, clock):
    clock.shift(25)
    cup = tournament_of([])
    save(desk, page_of(cup), name="Winter Cup", expected=30)
    assert fresh(cup).starts_at.second == 25
    assert AuditEntry.objects.last().changes == "Name\tFriday Cup\tWinter Cup"


def test_a_buy_in_that_froze_when_a_member_joined_is_refused_by_name(desk):
    cup = tournament_of([], buy_in=100)
    later = tab(desk, page_of(cup))
    registration.join(cup.pk, member("Anna").player)
    refused = later(buy_in=50, name="Winter Cup")
    assert "can no longer be changed: “Buy-in”." in refused.text
    assert "Saved." not in refused.text
    assert (fresh(cup).buy_in, fresh(cup).name) == (100, "Friday Cup")

    desk.post(page_of(cup), values_on(refused))
    assert (fresh(cup).buy_in, fresh(cup).name) == (100, "Winter Cup")


def test_what_froze_at_the_start_is_refused_by_name_and_the_rest_can_still_change(desk, organizer):
    cup = tournament_of(members(4), round_count=3)
    later = tab(desk, page_of(cup))
    start_now(cup.pk, organizer)
    refused = later(round_count=7, is_rated=None, repeat="weekly").text
    assert "can no longer be changed: “Rounds”, “Repeat”, “Counts for ratings”." in refused
    assert (fresh(cup).round_count, Series.objects.count()) == (3, 0)
    assert "Saved." in later(break_seconds=45).text
    assert fresh(cup).break_seconds == 45


def test_changes_that_cannot_work_together_are_refused_though_each_would(desk):
    cup = tournament_of([], ante=10, stack=500)
    later = tab(desk, page_of(cup))
    scheduling.amend(cup.pk, {"ante": 100})
    assert "at least one ante" in later(stack=50).text
    assert fresh(cup).stack == 500


def test_a_series_keeps_what_was_changed_meanwhile_and_a_stopped_one_says_so(desk, organizer):
    series = recurring.make_recurring(tournament_of([]).pk, "weekly")
    later = tab(desk, page_of(series))
    recurring.amend(series.pk, {"ante": 20}, organizer)
    later(name="Fridays")
    assert set(series.events.values_list("name", "ante")) == {("Fridays", 20)}
    recurring.stop(series.pk, organizer)
    assert "Nothing was saved" in later(name="Saturdays").text


def test_a_season_keeps_what_was_changed_meanwhile_and_a_closed_one_says_so(desk, organizer):
    today = timezone.localdate()
    season = seasons.save(Season(name="Spring", first_day=today, last_day=today), organizer)
    later = tab(desk, page_of(season))
    save(desk, page_of(season), best_of=4)
    later(name="Весна")
    assert (fresh(season).name, fresh(season).best_of) == ("Весна", 4)
    seasons.close(season.pk, organizer)
    assert "Nothing was saved" in later(name="Лето").text


def test_a_pair_kept_apart_keeps_what_was_changed_meanwhile(desk):
    anna, boris, clara = (each.player for each in members(3))
    pair, cup = KeptApart.objects.create(one=anna, other=boris), tournament_of([])
    later = tab(desk, page_of(pair))
    save(desk, page_of(pair), other=clara.pk)
    later(tournament=cup.pk)
    assert (fresh(pair).other, fresh(pair).tournament) == (clara, cup)
    assert f"changed to “{clara.name}”" in later(other=member("Zoe").player_id).text


def test_a_full_name_is_corrected_without_undoing_a_renaming(desk):
    anna = member("Ana")
    path = f"/admin/accounts/member/{anna.pk}/rename/"
    later = tab(desk, path)
    save(desk, path, name="Anna")
    later(full_name="Anna Field")
    assert (fresh(anna).username, fresh(anna).full_name) == ("Anna", "Anna Field")


def test_choosing_letters_does_not_undo_an_unsubscription(desk, organizer, settings):
    settings.SENDS_MAIL = True
    later = tab(desk, "/notices/email/")
    topics.change(organizer, "email", {Topic.RESULTS: False})
    later(email_desk=None)
    assert topics.wanted(organizer, "email") == [Topic.REMINDERS, Topic.CHANGES, Topic.PLACES]


def test_every_admin_that_edits_does_it_through_an_edit_form(rf, organizer):
    request = rf.get(ADMIN)
    request.user = organizer
    editable = [
        (model, page)
        for model, page in admin.site._registry.items()
        if page.has_change_permission(request)
    ]
    assert len(editable) >= 5
    for model, page in editable:
        assert issubclass(page.get_form(request, model(pk=1), change=True), EditForm), model
