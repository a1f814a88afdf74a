"""The first game. Whatever it says must hold on every line of play, under any house rules."""

from itertools import product
from random import Random

import pytest
from django.apps import apps

from accounts.models import Club
from coach import evaluation
from coach.lessons.hands import CHANGE, GORB, LEARNER, SET_HANDS, TRICKS
from coach.lessons.scenes import lesson_after
from games.rules.cards import DECK, Call, Suit
from games.rules.hand import Deal, HandState, Win
from games.rules.house import DEFAULT_RULES, HouseRules
from games.rules.sight import seat_sight
from tests.support import club, past

ALL_RULES = [HouseRules(*each) for each in product([False, True], repeat=3)]
under_any_rules = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: str(rules.names))


def lines(hand, rules, moves=()):
    """Yield the learner's moves and the last position, for every way to play the hand."""
    state = hand.positions(rules, moves)[-1]
    if state.outcome:
        yield moves, state
    for action in state.legal:
        yield from lines(hand, rules, (*moves, action))


def titles(number, rules, moves):
    parts = (lesson_after(number, rules, moves[:made]) for made in range(len(moves) + 1))
    tips = [step["tip"] for part in parts for step in part["steps"]]
    return [tip["title"] for tip in tips if tip and tip["title"]]


@under_any_rules
def test_the_first_hand_shows_what_its_tips_say_whichever_cards_are_played(rules):
    every = list(lines(TRICKS, rules))
    assert len(every) == 8
    for moves, end in every:
        tricks = ["".join(card.suit for _, card in trick.plays) for trick in end.taken[:3]]
        takers = [str(dict(trick.plays)[trick.taker]) for trick in end.taken[:3]]
        assert (tricks, takers) == (["SSS", "CCC", "DHD"], ["KS", "AC", str(moves[2])])
        assert (str(end.taken[2].plays[0].card), end.trump) == ("AD", Suit.HEARTS)
        assert TRICKS.positions(rules, moves[:3])[-1].tricks == (1, 1, 1)
        assert (sorted(end.tricks), end.outcome.winner) == ([1, 2, 2], None)
        assert (end.stacks, end.bank) == (GORB.stacks, GORB.carried) == ((490,) * 3, 30)
        assert titles(1, rules, moves)[1:] == [
            *("A trick", "Follow suit", "Trump", "Three tricks win"),
            *(["Your lead"] if end.taken[3].taker == LEARNER else ["Your turn"]),
            "The bank is carried",
        ]


@under_any_rules
def test_the_second_hand_is_a_gorb_that_is_shown_only_after_it_is_explained(rules):
    [(_, end)] = lines(GORB, rules)
    assert (end.outcome.winner, end.outcome.by, end.trump) == (LEARNER, Win.GORB, Suit.SPADES)
    assert (end.outcome.settlement.payout, end.stacks, end.bank) == (60, CHANGE.stacks, 0)
    before, after = lesson_after(2, rules, ())["steps"]
    assert (before["hand"]["result"], after["hand"]["result"]["by"]) == (None, "gorb")


@under_any_rules
def test_the_last_hand_is_won_on_every_line_and_a_change_halves_the_prize(rules):
    ends = {Call.KEEP: set(), Call.CHANGE: set()}
    for moves, end in lines(CHANGE, rules):
        ends[moves[0]].add((end.trump, end.outcome.winner, end.outcome.settlement.payout))
    assert ends[Call.KEEP] == {(Suit.DIAMONDS, LEARNER, 30)}
    assert ends[Call.CHANGE] == {(Suit.HEARTS, LEARNER, 15)}


@under_any_rules
def test_the_coach_would_indeed_keep_trump_in_the_last_hand(rules):
    [asked] = CHANGE.positions(rules, ())
    keep, change = evaluation.choices(seat_sight(asked, LEARNER), 10, worlds=500)
    assert (keep.action, change.mark) == ("keep", "blunder")


@pytest.mark.parametrize("players", [3, 4, 6])
def test_by_the_coachs_own_figures_a_change_seldom_pays_with_three_or_more(players):
    rng = Random(players)
    decks = [tuple(rng.sample(DECK, len(DECK))) for _ in range(40)]
    dealt = [HandState.begin(Deal(0, 10, 0, (500,) * players, deck)) for deck in decks]
    best = [evaluation.choices(seat_sight(hand, hand.turn), 10, worlds=100)[0] for hand in dealt]
    assert sum(each.action == "change" for each in best) <= 2


def test_a_scene_never_holds_an_opponents_unplayed_card():
    text = str(lesson_after(3, DEFAULT_RULES, ()))
    assert [card for card in " ".join(CHANGE.cards[1:]).split() if f"'{card}'" in text] == []


@pytest.mark.django_db
def test_a_visitor_finishes_it_leaves_no_row_and_is_not_offered_it_again(client):
    def rows():
        return {model: model.objects.count() for model in apps.get_models()}

    assert 'href="/learn/"' in client.get("/").text
    before = rows()
    assert client.get("/learn/").status_code == 200
    for number, hand in enumerate(SET_HANDS, 1):
        assert 'href="/learn/"' in client.get("/").text
        moves, _ = next(lines(hand, DEFAULT_RULES))
        answer = client.get(f"/learn/{number}/", {"moves": " ".join(map(str, moves))}).json()
        assert answer["steps"][-1]["hand"]["result"]
    assert rows() == before
    assert 'href="/learn/"' not in client.get("/").text
    assert 'href="/learn/"' in client.get("/rules/").text


@pytest.mark.django_db
def test_a_member_is_offered_it_until_they_have_sat_at_a_table(client):
    anna, boris = club.members(2)
    client.force_login(anna)
    assert 'href="/learn/"' in client.get("/").text
    club.table_of([anna, boris])
    assert 'href="/learn/"' not in client.get("/").text


@pytest.mark.django_db
def test_a_member_who_has_played_only_with_real_cards_is_no_newcomer(client):
    anna, boris = club.members(2)
    client.force_login(anna)
    past.past_event("2025-02-14", {anna: 1, boris: 2})
    assert 'href="/learn/"' not in client.get("/").text


@pytest.mark.django_db
@pytest.mark.parametrize("moves", ["AH", "keep", "KS", "9S 9S", "nonsense", "9S 7C 6H AH JC JC"])
def test_moves_that_the_rules_forbid_are_refused(client, moves):
    response = client.get("/learn/1/", {"moves": moves})
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    assert [client.get(f"/learn/{number}/").status_code for number in (0, 4)] == [404, 404]


@pytest.mark.django_db
def test_it_follows_the_clubs_rules_and_its_choice_of_practice(client):
    assert 'action="/practice/"' in client.get("/learn/").text
    settings = Club.get()
    settings.most_tricks_win, settings.gorb_takes_all, settings.offers_practice = True, True, False
    settings.save()
    page = client.get("/learn/").text
    assert "the most tricks win" in page
    assert 'action="/practice/"' not in page
    assert "or else the most tricks do" in client.get("/learn/1/?moves=9S+7C+6H").text
    assert "A gorb would still take the whole bank" in client.get("/learn/3/").text
