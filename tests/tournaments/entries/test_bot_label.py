"""Accounts that members' programs play."""

from dataclasses import replace
from datetime import date

import pytest

from accounts import membership, notices
from accounts.models import AuditEntry, Player
from chat import mutes
from games.engine import moves
from gorbclub.desk.check_in import arrivals
from gorbclub.web.profiles.results import finished_entry_ids, with_entrant_counts
from tests.support import html
from tests.support.club import (
    PASSWORD,
    casual_table,
    chips,
    command,
    fresh,
    look,
    member,
    members,
    open_tables,
    play_round,
    play_to_the_end,
    program,
    start,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import refused
from tests.support.racing import COMMITTING, cut_in
from tournaments.control_room import substitutes
from tournaments.entries import bot_label, registration
from tournaments.models import Rating, Season
from tournaments.ratings import verification
from tournaments.schedule import recurring, scheduling
from tournaments.seasons.leaderboards import fields_of

pytestmark = pytest.mark.django_db


def test_declaring_needs_the_password_and_withdraws_from_tournaments_for_people(client):
    anna, boris, clara = members(3)
    barred = tournament_of([anna, boris, clara], name="People", max_players=2)
    waited_for = tournament_of([boris, clara, anna], name="Full", max_players=2)
    allowed = tournament_of([anna], name="Open", programs_allowed=True)
    client.force_login(anna)
    assert html.parse(client.get("/accounts/tokens/")).find("a", href="/accounts/bot/")
    page = client.post("/accounts/bot/", {"password": "wrong"}).text
    assert ("withdrawn from “People”" in page, "withdrawn from “Open”" in page) == (True, False)
    assert not fresh(anna.player).is_program

    for _tap in range(2):
        page = client.post("/accounts/bot/", {"password": PASSWORD}, follow=True).text
    assert "Only an organizer can take the label off" in page
    assert {entry.player for entry in barred.entries.all()} == {boris.player, clara.player}
    assert not waited_for.waiting_list.exists()
    assert (allowed.entries.get().is_program, chips(anna)) == (True, 900)
    assert AuditEntry.objects.get(action="declared").player == anna.player


def test_who_cannot_declare(clock, organizer):
    anna, boris, clara = members(3)
    casual_table([clara])
    play_round(start(tournament_of([anna, boris]), clock), clock)
    refusals = [refused(bot_label.declare, each) for each in (anna, clara, organizer)]
    assert refusals == ["in_tournament", "seated", "bot_organizer"]


def test_a_bot_cannot_become_an_organizer_and_so_shed_its_label(organizer):
    promote = (membership.set_role_or_access, program("Robbie"), "organizer", None)
    assert {refused(*promote, by) for by in (organizer, None)} == {"bot_organizer"}


def test_an_organizer_labels_and_unlabels_with_a_reason(desk):
    anna = member("Anna")
    cup = tournament_of([anna], programs_allowed=True)
    page = f"/admin/accounts/member/{anna.pk}/"
    assert desk.post(page + "label/", {"reason": " "}).context["form"].errors
    for action, is_program in (("label/", True), ("unlabel/", False)):
        assert page + action in desk.get(page + "change/").text
        for _tap in range(2):
            desk.post(page + action, {"reason": "She told me"})
        assert fresh(anna.player).is_program == cup.entries.get().is_program == is_program
    logged = AuditEntry.objects.order_by("pk").values_list("action", "reason")
    assert list(logged) == [("labelled", "She told me"), ("unlabelled", "She told me")]
    assert [notices.text_of(each)[-13:] for each in anna.notices.all()] == [": She told me"] * 2


def test_a_label_in_mid_tournament_takes_the_account_out_and_out_of_the_ratings(clock, organizer):
    anna, *others = people = members(3)
    cup = play_round(start(tournament_of(people), clock), clock)
    bot_label.set_label(anna, True, "Moves in 20 ms", organizer)
    assert refused(registration.join, cup.pk, anna.player) == "programs_barred"
    play_to_the_end(cup, clock)
    assert anna.player.placings.count() == 1
    assert {rating.player for rating in Rating.objects.all()} == {each.player for each in others}


def test_no_way_in_lets_a_program_into_a_tournament_for_people(client, clock, organizer):
    robbie, people = program("Robbie"), members(2)
    cup, full = tournament_of(people, late_entry_rounds=1), tournament_of(people, max_players=2)
    for tournament in (cup, full):
        assert refused(registration.join, tournament.pk, robbie.player) == "programs_barred"
        assert refused(arrivals.admit, tournament.pk, robbie, organizer) == "programs_barred"
    client.force_login(robbie)
    page = client.get(cup.get_absolute_url()).text
    assert ("for people only" in page, "/join/" in page) == (True, False)

    [table] = open_tables(start(cup, clock))
    assert refused(registration.join, cup.pk, robbie.player) == "programs_barred"
    assert robbie.player not in substitutes.free_members(table.match)
    chair = (table.match, table.seats.first().pk)
    assert refused(substitutes.replace, *chair, robbie.player, "Left", organizer) == (
        "programs_barred"
    )
    assert chips(robbie) == 1000


def test_a_label_and_an_entry_at_once_leave_no_program_in_a_tournament_for_people(committing):
    anna, boris = members(2)
    cup = tournament_of([])
    cut_in(
        lambda: registration.join(cup.pk, anna.player),
        lambda: bot_label.declare(anna),
        before=COMMITTING,
    )
    cut_in(
        lambda: bot_label.declare(boris),
        lambda: registration.join(cup.pk, boris.player),
        before=COMMITTING,
    )
    assert (cup.entries.count(), chips(anna), chips(boris)) == (0, 1000, 1000)


def test_a_tournament_cannot_close_to_programs_that_have_joined(organizer):
    robbie, marvin = program("Robbie"), program("Marvin")
    cup = tournament_of([member("Anna"), robbie, marvin], programs_allowed=True, max_players=2)
    series = recurring.make_recurring(cup.pk, "weekly")
    assert [tournament.programs_allowed for tournament in series.events.order_by("pk")] == [
        True,
        True,
    ]
    assert refused(scheduling.amend, cup.pk, {"programs_allowed": False}) == "cannot_work"
    [kept] = recurring.amend(series.pk, {"programs_allowed": False, "ante": 5}, organizer)
    settings = series.events.order_by("pk").values_list("programs_allowed", "ante")
    assert (kept.tournament, list(settings)) == (cup, [(True, 5), (False, 5)])


def test_closing_to_programs_drops_those_waiting():
    cup = tournament_of([*members(2), program("Robbie")], programs_allowed=True, max_players=2)
    scheduling.amend(cup.pk, {"programs_allowed": False, "max_players": 3})
    assert (cup.entries.count(), cup.waiting_list.count()) == (2, 0)


@pytest.mark.parametrize("is_allowed", [False, True])
def test_a_token_moves_only_where_programs_are_allowed(clock, is_allowed):
    [table] = open_tables(start(tournament_of(members(2), programs_allowed=is_allowed), clock))
    wait_for_deadline(table, clock)
    live = look(table)
    move = (table.pk, live.to_move.player_id)
    by_token = replace(command(live), by_token=True)
    if not is_allowed:
        assert refused(moves.make_move, *move, by_token) == "programs_barred"
    assert moves.make_move(*move, by_token if is_allowed else command(live)) > live.table.version


def test_a_program_wins_prizes_but_no_rating_and_later_labels_change_no_result(
    client, clock, organizer
):
    season = Season.objects.create(name="S", first_day=date(2030, 1, 1), last_day=date(2030, 9, 1))
    robbie, people = program("Robbie"), members(2)
    cup = start(tournament_of([robbie, *people], programs_allowed=True, round_count=1), clock)
    play_to_the_end(cup, clock)
    assert chips(robbie) > 900
    bot_label.declare(people[0])
    bot_label.set_label(robbie, False, "Sold the computer", organizer)

    ids = {each.player_id for each in people}
    assert (
        set(fields_of(season)[cup.pk].places) == {each.pk for each in Rating.objects.all()} == ids
    )
    assert list(verification.problems()) == []
    [result] = with_entrant_counts(finished_entry_ids(people[1].player))
    assert (result.entrants, result.bots, result.field) == (3, 1, 2)
    assert [rating.player for _, rating in client.get("/ratings/").context["rows"]] == [
        people[1].player
    ]


def test_the_label_and_the_setting_are_shown(client):
    robbie, anna = program("Robbie"), member("Anna")
    cup = tournament_of([robbie, anna], programs_allowed=True)
    registration.set_bots(cup.pk, "expert", 1)
    casual_table([robbie])
    mutes.mute(anna.player_id, robbie.player_id)  # it can chat, so it can be muted
    page, lobby = client.get(cup.get_absolute_url()).text, client.get("/").text
    badges = html.parse(page).select("a + .badge")
    labels = {(html.words(each.find_previous_sibling("a")), html.words(each)) for each in badges}
    assert ("Robbie", "Bot") in labels
    assert not any(name == "Anna" and label.startswith("Bot") for name, label in labels)
    assert '<span class="badge level">Expert</span>' in page
    assert "[bot] Robbie" in lobby
    assert "[bot] Robbie" in client.get(cup.get_absolute_url() + "projector/").text
    assert html.parse(client.get(robbie.player.get_absolute_url())).find("span", string="Bot")
    policy = html.parse(page).select_one("#terms").find("dt", string="Members' bots may enter")
    assert html.words(policy.find_next_sibling("dd")) == "yes"
    client.force_login(robbie)
    assert "Bots may enter" in client.get("/tournaments/").text


def test_organizers_choose_the_level_of_fillers_and_substitutes(clock, desk):
    cup = tournament_of(members(2), format="duplicate", table_size=2, filler_level="random")
    tables = open_tables(start(cup, clock))
    assert set(Player.objects.filter(kind="bot").values_list("bot_level", flat=True)) == {"random"}
    seat = next(s for table in tables for s in table.seats.filter(player__kind="member"))
    room = f"/admin/tournaments/tournament/{cup.pk}/control"
    desk.post(
        f"{room}/table/{seat.table.match.pk}/seat/{seat.pk}/replace/",
        {"level": "expert", "reason": "Left"},
    )
    assert fresh(seat).replaced_by.bot_level == "expert"
