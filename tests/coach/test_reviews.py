import json

import pytest

from coach import evaluation, reviews, tasks, worker
from coach.models import Review
from core.errors import Refusal
from games.engine.changes import changing
from games.lifecycle import between_hands, casual, closing
from games.models import Hand
from games.rules.hand import HandState
from gorbclub.desk.members import closure as account_closing
from gorbclub.desk.members import data_export
from gorbclub.ops.deadlines import sweep
from tests.scenes.coach_scenes import play_hands, work_off
from tests.support.club import (
    casual_table,
    fresh,
    member,
    members,
    play_hand,
    table_of,
    wait_for_deadline,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("hasty_coach")]


@pytest.fixture
def people():
    return members(3)


@pytest.fixture
def anna(people):
    return people[0]


@pytest.fixture
def hand(people):
    return play_hands(table_of(people), 1)[0]


def refusal_of(call, *arguments):
    with pytest.raises(Refusal) as refused:
        call(*arguments)
    return refused.value


def reviewed(hand, person):
    review = reviews.ask(hand, person.player_id)
    work_off()
    return fresh(review)


def test_a_review_has_every_legal_choice_at_each_of_the_players_own_decisions(hand, people):
    record = hand.record()
    states = [HandState.replay(record.deal, record.actions[:n]) for n in range(len(record.actions))]
    for seat, person in enumerate(people):
        review = reviewed(hand, person)
        expected = [
            (step, str(record.actions[step]), set(map(str, state.legal)))
            for step, state in enumerate(states)
            if state.turn == seat and len(state.legal) > 1
        ]
        found = [(d.step, d.played, {c.action for c in d.choices}) for d in review.decisions]
        assert found == expected != []
        assert (review.status, review.done) == ("finished", review.total)


def test_a_review_is_stored_and_would_come_out_the_same_again(hand, anna):
    first = reviewed(hand, anna)
    assert reviews.ask(hand, anna.player_id).finished_at == first.finished_at
    Review.objects.all().delete()
    again = reviewed(hand, anna)
    assert (again.judged, again.cards, again.given_up) == (
        first.judged,
        first.cards,
        first.given_up,
    )


def test_progress_can_be_seen_while_the_coach_works(hand, anna, client, monkeypatch):
    client.force_login(anna)
    path, seen, judge = f"{hand.get_absolute_url()}review/", [], worker._judge
    assert "Waiting for the coach" in client.post(path).text

    def watched(*arguments):
        seen.append(client.get(path).text)
        return judge(*arguments)

    monkeypatch.setattr(worker, "_judge", watched)
    work_off()
    assert len(seen) > 1
    for done, text in enumerate(seen):
        assert f"Decisions reviewed: {done} of {len(seen)}" in text
    assert "data-pending" not in client.get(path).text


def test_only_a_player_of_the_hand_gets_a_review_and_only_they_see_it(hand, people, client):
    for stranger in (None, member("Eva").player_id):
        assert refusal_of(reviews.ask, hand, stranger).code == "not_your_hand"
    reviewed(hand, people[0])
    for person, sees in ((people[0], True), (people[1], False)):
        client.force_login(person)
        for path in (hand.get_absolute_url(), f"{hand.get_absolute_url()}review/"):
            assert ("Your decisions" in client.get(path).text) is sees


def test_no_review_of_a_hand_in_play_or_of_a_deal_that_other_tables_have_yet_to_play(anna, people):
    in_play, duplicate = table_of(people), table_of(people, keeps_in_step=True, shown_up_to=0)
    with changing(duplicate.pk) as live:
        between_hands.release_held_table(live)
    play_hand(duplicate)
    for table in (in_play, duplicate):
        assert refusal_of(reviews.ask, table.hands.get(), anna.player_id).code == "hand_not_shown"
    assert refusal_of(reviews.ask_for_recent, anna.player).code == "nothing_to_review"


def test_the_clocks_move_is_named_and_is_not_held_against_the_player(clock, client, monkeypatch):
    monkeypatch.undo()  # a hasty coach is too unsure to find fault
    people = members(4)
    table = table_of(people)
    while not table.hands.get(number=1).finished_at:
        wait_for_deadline(table, clock)
    hand = table.hands.get(number=1)
    every = [reviewed(hand, person) for person in people]
    decisions = [decision for review in every for decision in review.decisions]
    assert any(decision.choice.is_faulty for decision in decisions)
    assert all(decision.by_clock and not decision.is_marked for decision in decisions)
    assert [review.given_up for review in every] == [0] * 4
    client.force_login(people[1])
    assert "The clock&#x27;s move" in client.get(hand.get_absolute_url()).text
    assert refusal_of(reviews.ask_for_recent, people[1].player).code == "nothing_to_review"


def test_a_gorb_before_any_turn_is_all_the_luck_of_the_cards(client):
    people = members(7)
    hand = table_of(people, deal_series="0008").hands.get()
    review = reviewed(hand, people[hand.result["winner"]])
    assert (review.status, review.result, review.cards, review.given_up) == ("finished", 6, 6, 0)
    client.force_login(review.player.member)
    assert "no choice to make" in client.get(hand.get_absolute_url()).text


def test_a_table_that_resets_its_bank_is_judged_without_a_carry(people, anna):
    carrying, resetting = (
        reviewed(play_hands(table_of(people, reset_stack=stack), 1)[0], anna)
        for stack in (None, 500)
    )
    assert carrying.result == resetting.result
    assert resetting.cards == carrying.cards
    best = [review.decisions[0].choices[0].chips for review in (carrying, resetting)]
    assert best[0] > best[1]


def test_the_limit_says_when_to_come_back(clock, people, anna, client, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_PER_HOUR", 2)
    first, second, third = play_hands(table_of(people), 3)
    reviews.ask(first, anna.player_id)
    clock.shift(20 * 60)
    reviews.ask(second, anna.player_id)
    client.force_login(anna)
    refused = client.post(f"{third.get_absolute_url()}review/")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert "up to 2 hands an hour. Try again in 40 min." in refused.text
    assert refusal_of(reviews.ask_for_recent, anna.player).code == "too_fast"
    assert reviews.ask(first, anna.player_id)
    assert reviews.ask(third, people[1].player_id)
    clock.shift(40 * 60)
    assert reviews.ask(third, anna.player_id)


def test_the_sweep_queues_one_task_and_makes_up_for_a_lost_one(clock, hand, people, monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.review_next, "delay", lambda: queued.append(tasks.review_next))
    closing.close_now(hand.table_id)
    sweep.sweep()
    assert not queued
    asked = [reviews.ask(hand, person.player_id) for person in people]
    sweep.sweep()
    sweep.sweep()
    assert len(queued) == 1
    queued.clear()
    clock.shift(31)
    sweep.sweep()
    while queued:
        queued.pop()()
    assert [fresh(review).status for review in asked] == ["finished"] * 3


def test_a_review_that_keeps_failing_is_given_up_and_can_be_asked_for_again(
    clock, hand, anna, monkeypatch, caplog
):
    review = reviews.ask(hand, anna.player_id)
    with monkeypatch.context() as broken:
        broken.setattr(evaluation, "worth_of_cards", lambda sight: 1 / 0)
        for _ in range(5):
            work_off()
            clock.shift(31)
    assert (fresh(review).status, len(caplog.records)) == ("failed", 3)
    assert reviewed(hand, anna).status == "finished"


def test_a_single_review_goes_first_and_batches_take_turns(people):
    played = play_hands(table_of(people), 2)
    for person in people[:2]:
        reviews.ask_for_recent(person.player)
    reviews.ask(played[0], people[2].player_id)
    work_off()
    order = Review.objects.order_by("finished_at").values_list("seat", "hand__number")
    assert list(order) == [(2, 1), (0, 2), (1, 2), (0, 1), (1, 1)]


def test_batches_go_back_through_the_hands_in_turn(people, anna, monkeypatch):
    monkeypatch.setattr(reviews, "BATCH_SIZE", 2)
    played = play_hands(table_of(people, rotations=None), 3)
    picked = reviewed(played[0], anna)

    def counted():
        return sorted(Review.objects.filter(is_counted=True).values_list("hand__number", flat=True))

    assert [reviews.ask_for_recent(anna.player) for _ in range(2)] == [2, 0]
    worker.process_next()
    assert (counted(), reviews.pending(anna.player)) == ([2, 3], (1, 2))
    work_off()
    assert reviews.ask_for_recent(anna.player) == 1
    assert (counted(), reviews.pending(anna.player)) == ([1, 2, 3], None)
    assert Review.objects.get(pk=picked.pk).finished_at == picked.finished_at
    assert refusal_of(reviews.ask_for_recent, anna.player).code == "nothing_to_review"


def test_a_batch_cut_short_by_the_limit_does_not_skip_to_picked_hands(people, anna, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_PER_HOUR", 2)
    reviewed(play_hands(table_of(people), 3)[0], anna)
    assert reviews.ask_for_recent(anna.player) == 1
    assert Review.objects.get(is_counted=True).hand.number == 3


def test_a_batch_leaves_out_practice_and_hands_that_the_player_sat_out(clock, people, anna):
    play_hands(table_of(people, kind="practice"), 1)
    closing.close_now(Hand.objects.get().table_id)
    table = casual_table(people)
    for _ in range(2):
        wait_for_deadline(table, clock)
        play_hand(table)
        casual.sit_out(table.pk, anna.player_id)
    assert [reviews.ask_for_recent(person.player) for person in people[:2]] == [1, 2]


def test_reviews_are_in_a_members_download_and_go_with_their_account(hand, people, anna):
    own, other = (reviewed(hand, person) for person in people[:2])
    [row] = json.loads("".join(data_export.json_chunks(anna)))["reviews"]
    assert (row["your_seat"], row["decisions"]) == (0, own.judged)
    closing.close_now(hand.table_id)
    account_closing.close(anna)
    assert list(Review.objects.all()) == [other]
