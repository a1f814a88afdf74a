import pytest
from django.urls import reverse

from accounts.models import AuditEntry
from core.errors import Refusal
from tests.support.club import (
    fresh,
    member,
    members,
    open_tables,
    play_out,
    play_round,
    start,
    tournament_of,
)
from tournaments.control_room import substitutes
from tournaments.rounds import progress
from tournaments.rulings import calls

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("rounds", "then"), [(1, ("finished", 1)), (2, ("running", 2))])
def test_a_call_holds_the_prizes_or_the_next_round_for_ten_minutes(clock, rounds, then):
    anna, _ = people = members(2)
    cup = start(tournament_of(people, round_count=rounds), clock)
    calls.call(cup.pk, anna.player, "He saw my cards")
    play_round(cup, clock)
    for seconds, state in ((599, ("running", 1)), (1, then)):
        clock.shift(seconds)
        progress.advance(cup.pk)
        assert (fresh(cup).status, cup.round_number) == state


def test_an_answer_lets_it_go_on_and_reaches_the_caller(clock, desk, organizer):
    anna, _ = people = members(2)
    cup = start(tournament_of(people, round_count=1), clock)
    call = calls.call(cup.pk, anna.player, "<i>Help</i>")
    play_round(cup, clock)
    url = reverse("admin:call_answer", args=[call.pk])
    for path in ("/admin/", call.match.table.get_absolute_url()):
        assert url in desk.get(path).text
    assert organizer.notices.get(kind="called").url == url
    page = desk.get(url)
    assert "&lt;i&gt;Help" in page.text
    assert len(page.context["summaries"]) == call.match.table.hands.count()
    assert {line.posting.reason for line in page.context["lines"]} >= {"ante", "payout"}

    desk.post(url, {"answer": "All is in order"})
    assert progress.due_tournaments().get() == cup
    progress.advance(cup.pk)
    assert fresh(cup).status == "finished"
    assert anna.notices.get(kind="answered").facts["answer"] == "All is in order"


def test_each_player_has_one_call_and_a_bystander_none(clock, organizer, client):
    anna, _ = people = members(2)
    cup = start(tournament_of(people), clock)
    client.force_login(anna)
    for _ in range(2):  # a double tap
        page = client.post(f"{cup.get_absolute_url()}call/", {"text": "Help"}, follow=True)
        assert "The organizer has been called" in page.text
    calls.answer(calls.unanswered().get(), "", organizer)
    with pytest.raises(Refusal, match="already_called"):
        calls.call(cup.pk, anna.player, "Help")
    with pytest.raises(Refusal, match="not_seated"):
        calls.call(cup.pk, member("Eve").player, "Me too")


def test_a_call_opens_nothing_of_a_deal_that_other_tables_are_playing(clock, desk):
    anna, _ = people = members(2)
    cup = play_round(start(tournament_of(people, format="duplicate", table_size=2), clock), clock)
    call = calls.call(cup.pk, anna.player, "")
    play_out(call.match.table, clock)
    assert len(open_tables(cup)) == 3
    page = desk.get(reverse("admin:call_answer", args=[call.pk]))
    assert (page.context["summaries"], list(page.context["lines"])) == ([], [])


def test_the_last_result_can_be_questioned_for_half_an_hour_after_the_prizes(clock, desk):
    anna, boris = people = members(2)
    cup = play_round(start(tournament_of(people, round_count=1), clock), clock)
    clock.shift(29 * 60)
    call = calls.call(cup.pk, anna.player, "I won")
    assert reverse("admin:call_answer", args=[call.pk]) in desk.get("/admin/").text
    clock.shift(60)
    with pytest.raises(Refusal, match="not_running"):
        calls.call(cup.pk, boris.player, "No, I did")


def test_replacing_her_own_opponent_is_marked_and_the_player_is_told(clock, organizer):
    anna = member("Anna")
    [table] = open_tables(start(tournament_of([organizer, anna]), clock))
    substitutes.replace(table.match, anna.player.seats.get().pk, None, "Went home", organizer)
    assert AuditEntry.objects.get(action="substitute").is_own_table
    assert anna.notices.get(kind="replaced").facts["reason"] == "Went home"


def test_the_page_shows_what_came_of_a_call_and_offers_no_other(clock, organizer, client):
    anna, _ = people = members(2)
    cup = start(tournament_of(people), clock)
    client.force_login(anna)
    link = reverse("tournament_call", args=[cup.pk])
    assert link in client.get(cup.get_absolute_url()).text
    call = calls.call(cup.pk, anna.player, "Help")
    assert "The organizer has been called." in client.get(cup.get_absolute_url()).text
    calls.answer(call, "Play <on>", organizer)
    page = client.get(cup.get_absolute_url()).text
    assert "Play &lt;on&gt;" in page
    assert link not in page


def test_a_calls_page_can_pause_the_table_and_rule_on_anybody_at_it(clock, desk):
    anna, *_ = people = members(3)
    cup = start(tournament_of(people), clock)
    call = calls.call(cup.pk, anna.player, "They are whispering")
    url = reverse("admin:call_answer", args=[call.pk])
    pause = reverse("admin:control_pause", args=[cup.pk, call.match_id])
    page = desk.get(url).text
    for entry in cup.entries.all():
        assert reverse("admin:entry_ruling", args=[entry.pk]) in page
    assert f'action="{pause}"' in page
    desk.post(pause)
    assert pause not in desk.get(url).text
