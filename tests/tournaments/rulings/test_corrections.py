"""Correcting a table's result: the form, what its preview says, and what players are told."""

import json
import re

import pytest
from django.urls import reverse

from accounts import notices, wallets
from gorbclub.desk.members import data_export
from tests.scenes.event_scenes import begin, decide, decide_round, end_the_break, seeded
from tests.scenes.real_card_scenes import agree, evening, in_play, order, seated_at, stacks
from tests.support.club import fresh, members, open_tables, rule
from tests.support.html import parse, words
from tournaments import verification
from tournaments.in_person import scoring
from tournaments.models import Match, Ruling
from tournaments.rounds import progress

pytestmark = pytest.mark.usefixtures("db", "clock")


def opened(desk, match):
    """The form's address, and what a browser would send if nothing but the reason were typed."""
    url = reverse("admin:match_correct", args=[match.pk])
    form = desk.get(url).context["form"]
    shown = {each.name: each.value() for each in form}
    return url, {k: v for k, v in shown.items() if v is not None} | {"reason": "Miscounted"}


def confirm(desk, url, answers):
    seen = parse(desk.get(url, answers)).select_one("[name=seen]")["value"]
    return desk.post(url, answers | {"seen": seen})


def tables(client, cup):
    listed = client.get(f"/api/v1/tournaments/{cup.pk}/rounds/1/tables/").json()["results"]
    return [[(each["place"], each["net"]) for each in table["placings"]] for table in listed]


def told(person):
    return [notices.text_of(each) for each in person.notices.filter(kind="ruling").order_by("pk")]


@pytest.fixture
def cup():
    return evening(members(4), round_count=1)


def test_corrected_stacks_bring_their_places_with_them(cup, desk):
    agree(match := in_play(cup)[0], stacks(600, 520, 480, 400))
    url, answers = opened(desk, match)
    assert (answers["way"], answers["stack-1"], answers["bank"]) == ("stacks", 600, 0)
    assert [answers[f"place-{chair}"] for chair in (1, 2, 3, 4)] == [1, 2, 3, 4]
    assert "as it stands" in desk.get(url, answers).text
    assert "Count again" in desk.get(url, answers | {"stack-1": 400}).text

    confirm(desk, url, answers | {"stack-1": 400, "stack-4": 600})
    assert tables(desk, cup) == [[(4, -100), (2, 20), (3, -20), (1, 100)]]
    assert (opened(desk, match)[1]["stack-1"], list(verification.problems())) == (400, [])


def test_a_result_entered_as_places_is_corrected_as_places(cup, desk):
    agree(match := in_play(cup)[0], order(1, 2, 3, 4))
    url, answers = opened(desk, match)
    assert (answers["way"], answers["place-1"]) == ("places", 1)
    confirm(desk, url, answers | {"place-1": 4, "place-4": 1})
    assert tables(desk, cup) == [[(4, 0), (2, 0), (3, 0), (1, 0)]]
    assert opened(desk, match)[1]["way"] == "places"


def test_an_online_result_is_corrected_by_stacks_and_tricks_or_by_places_alone(desk):
    cup = decide_round(begin(seeded(members(2), table_size=2, round_count=1)))
    url, answers = opened(desk, match := Match.objects.get())
    assert (answers["way"], {answers["stack-1"], answers["stack-2"]}) == ("stacks", {490, 510})
    confirm(desk, url, answers | {"stack-1": 500, "stack-2": 500, "tricks-1": 2, "tricks-2": 3})
    assert tables(desk, cup) == [[(2, 0), (1, 0)]]

    url, answers = opened(desk, match)
    by_places = {"way": "places", "place-1": 1, "place-2": 2, "stack-1": 400, "stack-2": 600}
    confirm(desk, url, answers | by_places)
    assert tables(desk, cup) == [[(1, 0), (2, 0)]]


def test_a_correction_does_not_replace_one_made_since_it_was_opened(cup, desk):
    agree(match := in_play(cup)[0], order(1, 2, 3, 4))
    url, mine = opened(desk, match)
    mine |= {"place-3": 4, "place-4": 3}
    seen = parse(desk.get(url, mine)).select_one("[name=seen]")["value"]
    confirm(desk, url, opened(desk, match)[1] | {"place-1": 2, "place-2": 1})

    refused = desk.post(url, mine | {"seen": seen}, follow=True)
    assert f"this result was changed to: 1.\xa0{seated_at(match)[1].player}" in refused.text
    assert (len(refused.redirect_chain), Ruling.objects.count()) == (1, 1)
    confirm(desk, url, mine | {"replaces": refused.context["form"]["replaces"].value()})
    assert tables(desk, cup) == [[(1, 0), (2, 0), (4, 0), (3, 0)]]


def test_a_decision_does_not_overrule_a_result_entered_since_it_was_opened(cup, desk):
    [match] = in_play(cup)
    url, player = reverse("admin:match_decide", args=[match.pk]), seated_at(match)[0].player
    answers = {"way": "places", "reason": "I saw it"} | {f"place-{n}": n for n in (1, 2, 3, 4)}

    def seen(page):
        return {"seen": parse(page).select_one("[name=seen]")["value"]}

    form = desk.get(url)
    scoring.enter(match.pk, player.pk, order(4, 3, 2, 1))
    refused = desk.post(url, answers | seen(form))
    assert f"{player} has entered another result meanwhile" in refused.text
    assert not fresh(match).finished_at
    desk.post(url, answers | seen(refused))
    assert fresh(match).finished_at


def dropping(match, name):
    """The answers that put this player last, and move the others up."""
    in_order = sorted(match.placings.all(), key=lambda p: (p.player.name == name, p.place))
    return {"way": "places"} | {f"place-{p.chair + 1}": at for at, p in enumerate(in_order, 1)}


def test_a_player_who_is_still_in_the_bracket_is_promised_no_place_and_no_prize(desk):
    anna, *_ = people = members(7)
    cup = end_the_break(decide_round(begin(seeded(people, format="knockout"))))
    match = Match.objects.get(round__number=1, placings__player=anna.player)
    url, answers = opened(desk, match)
    answers |= dropping(match, "Anna")
    preview = desk.get(url, answers)
    finalists = {seat.player for seat in open_tables(cup)[0].seats.all()}
    assert finalists.isdisjoint(shift.player for shift in preview.context["effects"].places)
    assert "Prizes" not in preview.text
    confirm(desk, url, answers)
    assert told(anna) == ["A ruling in “Friday Cup” concerns you. Corrected result: Miscounted."]


def test_a_correction_in_the_break_says_who_is_out_and_who_is_back_in(desk):
    anna, _, _, dima = people = members(4)
    decide_round(begin(seeded(people, format="knockout", table_size=2)))
    match = Match.objects.get(placings__player=anna.player)
    url, answers = opened(desk, match)
    answers |= dropping(match, "Anna")
    assert re.search(r"Still in → place [34]\b", words(parse(desk.get(url, answers))))
    confirm(desk, url, answers)
    assert re.search(r"It put you in place [34]\.$", told(anna)[0])
    assert told(dima)[0].endswith("Miscounted. You are back in the bracket.")


@pytest.mark.parametrize(
    ("left", "taken", "returned"),
    [
        (50, "50 chips are taken from your wallet.", "50 chips are paid into your wallet."),
        (0, "Your wallet does not change.", "Your wallet does not change."),
    ],
)
def test_a_short_wallet_is_told_of_the_prize_and_of_the_chips(organizer, left, taken, returned):
    anna, _ = people = members(2)
    cup = decide_round(begin(seeded(people, table_size=2, round_count=1, prize_shares="100")))
    wallets.adjust(anna.player, left - 1100, "Spent", organizer, "t")
    ruling = rule(organizer, cup, "disqualification", entry=anna.player.entries.get())
    rule(organizer, cup, "reversal", reverses=ruling)
    down, up = told(anna)
    assert down.endswith(f"Your prize goes down by 200 chips. {taken}")
    assert up.endswith(f"Your prize goes up by 200 chips. {returned}")


@pytest.fixture
def tied():
    """A final that was level, and its shoot-out's table."""
    cup = decide_round(begin(seeded(members(2), format="knockout", table_size=2)), nets={})
    return cup, open_tables(cup)[0]


def test_a_shootout_has_figures_of_its_own_which_can_be_corrected(tied, desk):
    cup, shootout = tied
    shootout.seats.filter(chair=0).update(tricks=5, hands_won=2)
    first, second = (seat.player.name for seat in shootout.seats.order_by("chair"))
    decide(shootout, {first: 30, second: -30})
    progress.advance(cup.pk)
    _, listed = desk.get(f"/api/v1/tournaments/{cup.pk}/rounds/1/tables/").json()["results"]
    figures = [(each["net"], each["tricks"], each["hands_won"]) for each in listed["placings"]]
    assert figures == [(30, 5, 2), (-30, 0, 0)]
    own_data = "".join(data_export.json_chunks(shootout.seats.get(chair=0).player.member))
    exported = json.loads(own_data)["results"]
    assert [(r["shootout"], r["net"], r["tricks"]) for r in exported] == [
        (False, 0, 0),
        (True, 30, 5),
    ]
    assert '"chips">+30<' in desk.get(cup.get_absolute_url()).text

    url, answers = opened(desk, shootout.match)
    confirm(desk, url, answers | {"stack-1": 490, "stack-2": 510})
    assert tables(desk, cup)[1] == [(2, -10), (1, 10)]
    assert cup.entries.get(place=1).player.name == second


def test_voiding_a_shootout_does_not_hand_the_title_to_a_seed_who_was_absent(tied, desk, organizer):
    cup, shootout = tied
    decide(shootout, absent=["Anna"])
    progress.advance(cup.pk)
    rule(organizer, cup, "void", match=shootout.match)
    assert cup.entries.get(place=1).player.name == "Борис"
    listed = desk.get(f"/api/v1/tournaments/{cup.pk}/rounds/1/tables/").json()["results"]
    assert [each["void"] for each in listed] == [False, True]
