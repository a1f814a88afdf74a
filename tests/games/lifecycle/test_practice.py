from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Club, Player
from banks import ledger
from core.errors import Refusal
from games import house_bots
from games.bots import BOTS
from games.engine import attendance, deadlines
from games.lifecycle import practice
from games.models import Table
from tests.support import html
from tests.support.club import (
    chips,
    fresh,
    look,
    member,
    members,
    play,
    play_hand,
    play_out,
    start,
    table_of,
    tournament_of,
    wait_for_deadline,
)
from tournaments.entries import registration

pytestmark = pytest.mark.django_db


def test_one_click_seats_a_visitor_with_bots_and_no_club_chip_moves(client, clock):
    url = client.post("/practice/").url
    table = Table.objects.get()
    assert url == table.get_absolute_url()
    assert [seat.player.kind for seat in table.seats.order_by("chair")] == ["guest", "bot", "bot"]
    play_out(table, clock)
    assert ledger.balance(ledger.mint()) == 0


def test_a_new_game_replaces_the_last_and_keeps_the_guest(client):
    url = client.post("/practice/").url
    links = html.parse(client.get("/")).select(f'a[href="{url}"]')
    assert "Go on practising" in map(html.words, links)
    client.post("/practice/")
    assert Table.objects.filter(closed_at=None).count() == 1
    assert Player.objects.filter(kind="guest").count() == 1


def test_a_member_practises_as_themselves(client):
    anna = member("Anna")
    client.force_login(anna)
    client.post("/practice/")
    assert (anna.player.seats.count(), chips(anna)) == (1, 1000)


def test_the_club_can_turn_it_off(client):
    Club.objects.create(pk=1, offers_practice=False)
    page = client.post("/practice/", follow=True).text
    assert ("turned practice games off" in page, "/practice/" in page) == (True, False)
    assert not Player.objects.exists()


def test_it_is_limited_by_address_and_in_all(client, monkeypatch):
    monkeypatch.setattr(practice, "MAX_TABLES", 2)
    answers = []
    for number in range(81):
        client.cookies.clear()
        answers.append(client.post("/practice/", REMOTE_ADDR=f"2001:db8::{number}").status_code)
    assert answers == [302] * 80 + [429]
    assert (Table.objects.count(), Player.objects.filter(kind="guest").count()) == (2, 2)


def test_one_player_cannot_start_games_without_end(client):
    assert [client.post("/practice/").status_code for _ in range(22)] == [302] * 21 + [429]


def until_their_turn(table, clock):
    while (live := look(table)).to_move not in live.people:
        wait_for_deadline(table, clock)
    return table


def wait(clock, table, minutes):
    clock.move_to(timezone.now() + timedelta(minutes=minutes))
    deadlines.meet_deadline(table.pk)


@pytest.mark.parametrize("disconnects", [False, True])
def test_no_clock_moves_for_the_player_but_an_abandoned_game_closes(clock, disconnects):
    table = until_their_turn(practice.start(member("Anna").player), clock)
    if disconnects:
        attendance.handle_disconnect(table.pk)
    wait(clock, table, 29)
    play(table)
    wait(clock, until_their_turn(table, clock), 30)
    assert fresh(table).closed_at
    assert "clock" not in {move.mover for hand in table.hands.all() for move in hand.moves}


def test_a_game_that_is_left_waiting_keeps_nobody_else_from_playing(clock, monkeypatch):
    monkeypatch.setattr(practice, "MAX_TABLES", 1)
    monkeypatch.setattr(house_bots, "MAX_EXPERT_TABLES", 1)
    anna, boris = members(2)
    experts = practice.Opponents("expert")
    table = practice.start(anna.player, experts)
    while (live := look(table)).to_move not in live.people:
        play(table) if live.to_move else wait_for_deadline(table, clock)
    wait(clock, table, 4)
    with pytest.raises(Refusal):
        practice.start(boris.player, experts)
    wait(clock, table, 2)
    assert practice.start(boris.player, experts)
    assert not fresh(table).closed_at


@pytest.mark.parametrize(("speed", "limit_ms"), [("normal", 6400), ("fast", 4000)])
def test_the_pauses_within_a_hand_against_two_bots_are_short(clock, speed, limit_ms):
    table = practice.start(member("Anna").player, practice.Opponents(speed=speed))
    play_out(table, clock)
    longest = max(hand.finished_at - hand.dealt_at for hand in table.hands.all())
    assert timedelta(seconds=1) < longest <= timedelta(milliseconds=limit_ms)


def test_the_speed_can_be_changed_at_the_table_and_is_kept_for_the_next_game():
    anna, boris = members(2)
    table = practice.start(anna.player)
    practice.set_speed(table.pk, anna.player_id, "fast")
    for each in (fresh(table), practice.start(anna.player)):
        assert each.speed == "fast"
        assert each.pace().items() >= practice.SPEEDS["fast"].items()

    match = table_of([anna, boris])
    for at, person, code in (each, boris, "not_seated"), (match, anna, "not_practice"):
        with pytest.raises(Refusal) as refused:
            practice.set_speed(at.pk, person.player_id, "normal")
        assert refused.value.code == code


def test_a_game_ends_with_its_hand_when_a_tournament_calls_its_player(clock):
    anna, _ = people = members(2)
    cup, table = tournament_of(people), practice.start(anna.player)
    wait_for_deadline(table, clock)
    start(cup, clock)
    play_out(table, clock, asleep=[anna])
    assert table.hands.count() == 1


def test_a_tournament_that_calls_its_bots_leaves_a_game_alone(clock):
    anna, *others = members(3)
    cup, table = tournament_of(others), practice.start(anna.player)
    registration.set_bots(cup.pk, "greedy", 2)
    start(cup, clock)
    assert not table.seats.filter(is_leaving=True).exists()


def opponents_now():
    seats = Table.objects.latest("pk").seats.filter(player__kind="bot")
    return [seat.player.bot_level for seat in seats]


def test_every_level_that_can_be_chosen_has_a_bot():
    assert list(house_bots.LEVELS) == list(BOTS)


def test_one_tap_repeats_the_last_choice(client):
    client.post("/practice/", {"level": "random", "number": 6})
    assert opponents_now() == ["random"] * 6
    client.post("/practice/", {"level": "expert", "number": 1, "speed": "fast"})
    client.post("/practice/")
    assert (opponents_now(), Table.objects.count()) == (["expert"], 3)
    initial = client.get("/practice/").context["form"].initial
    assert initial == {"level": "expert", "number": 1, "speed": "fast"}


@pytest.mark.parametrize(
    "sent", [{"level": "wizard"}, {"number": 0}, {"number": 7}, {"level": ""}, {"speed": "warp"}]
)
def test_a_choice_that_is_not_offered_starts_nothing(client, sent):
    assert client.post("/practice/", sent).context["form"].errors.keys() == sent.keys()
    assert not Player.objects.exists()


def test_experts_play_at_only_so_many_tables_and_guests_get_fewer(client, monkeypatch):
    monkeypatch.setattr(house_bots, "MAX_EXPERT_TABLES_FOR_GUESTS", 1)
    monkeypatch.setattr(house_bots, "MAX_EXPERT_TABLES", 2)

    def is_seated(person=None, level="expert"):
        client.logout()
        if person:
            client.force_login(person)
        return client.post("/practice/", {"level": level}).url.startswith("/tables/")

    anna, boris = members(2)
    assert [is_seated(), is_seated(), is_seated(anna), is_seated(boris)] == [True, False] * 2
    assert "The experts are busy" in client.get("/practice/").text
    assert is_seated(anna)  # in place of their own
    assert is_seated(boris, "greedy")


def test_a_closed_game_tells_whether_it_was_played_out(clock):
    anna = member("Anna").player
    left = practice.start(anna)
    while not look(left).hand:
        wait_for_deadline(left, clock)
    play_hand(left)
    whole = practice.start(anna)
    play_out(whole, clock)
    assert (look(left).hand_number, look(left).hands_planned) == (1, 6)
    extra = look(whole).table.extra_hands  # for a bank that the last deal may leave over
    assert (look(whole).hand_number, look(whole).hands_planned) == (6 + extra, 6)
