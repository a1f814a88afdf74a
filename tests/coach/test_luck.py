import pytest

from coach import luck, reviews
from coach.luck import Average, Split
from core.errors import Refusal
from games.models import Table
from gorbclub.web.profiles.luck import chart_of
from tests.scenes.coach_scenes import play_hands, work_off
from tests.support.club import members, play_round, rule, start, table_of, tournament_of
from tournaments.models import Match

pytestmark = pytest.mark.usefixtures("hasty_coach")


def test_a_margin_is_two_standard_errors_and_needs_ten_hands():
    assert Average.of([1, 3] * 4) == Average(2, None)
    assert Average.of([1, 3] * 5) == Average(2, pytest.approx(2 / 3))


def test_the_chart_adds_up_each_part_hand_by_hand():
    chart = chart_of([Split(1, 2, 1, 0), Split(2, -1, 1, -1)])
    assert [level.amount for level in chart.grid] == [-1, 0, 1, 2]
    assert chart.lines == {
        "cards": "M0.0 66.7L50.0 33.3L100.0 0.0",
        "choices": "M0.0 66.7L50.0 66.7L100.0 100.0",
        "rest": "M0.0 66.7L50.0 33.3L100.0 66.7",
    }
    assert chart_of([Split(1, 0, 0, 0)] * 5000).lines["rest"].count("L") == 100


def test_random_play_shows_as_choices_and_the_tables_results_cancel_out(db, monkeypatch):
    monkeypatch.setattr(luck, "RECENT_HANDS", 2)
    people = members(3)
    table = table_of(people, rotations=None)
    played = play_hands(table, 5)
    for person in people:
        reviews.ask_for_recent(person.player)
    work_off()
    figures = [luck.luck_and_skill(person.player) for person in people]
    assert sum(each.result.mean for each in figures) == pytest.approx(0)
    assert sum(each.choices.mean for each in figures) < -0.5

    anna, last = figures[0], played[-1].result
    assert anna.result.mean * 5 * 10 == pytest.approx(last["stacks"][0] - 500 + last["carried"] / 3)
    assert anna.choices_lately == Average.of([split.choices for split in anna.splits[3:]])
    assert (anna.since, anna.until) == (played[0].dealt_at, played[-1].dealt_at)
    Table.objects.update(is_void=True)
    assert luck.luck_and_skill(people[0].player) is None


def test_a_table_is_left_out_for_as_long_as_a_ruling_voids_it(clock, organizer):
    anna, boris = people = members(2)
    cup = start(tournament_of(people, round_count=1), clock)
    play_round(cup, clock)
    match = Match.objects.get()
    reviews.ask_for_recent(anna.player)
    work_off()
    counted = luck.luck_and_skill(anna.player)

    voiding = rule(organizer, cup, "void", match=match)
    assert luck.luck_and_skill(anna.player) is None
    with pytest.raises(Refusal, match="nothing_to_review"):
        reviews.ask_for_recent(boris.player)

    results = [{"place": place, "absent": False, "chips": 0} for place in (1, 2)]
    correction = rule(organizer, cup, "result", match=match, results=results)
    assert luck.luck_and_skill(anna.player) == counted
    rule(organizer, cup, "reversal", reverses=correction)
    assert luck.luck_and_skill(anna.player) is None
    rule(organizer, cup, "reversal", reverses=voiding)
    assert reviews.ask_for_recent(boris.player) == counted.hands


def test_the_profile_counts_no_picked_hand_and_shows_the_figures_to_its_owner_only(db, client):
    anna, boris = people = members(2)
    reviews.ask(play_hands(table_of(people), 2)[0], anna.player_id)
    work_off()
    client.force_login(anna)
    profile = anna.player.get_absolute_url()
    assert "Hands counted" not in client.get(profile).text
    assert "Hands reviewed: 0 of 1" in client.post("/luck/").text
    work_off()
    page = client.get(profile).text
    assert "Hands counted: 2." in page
    assert "too few to say" in page
    up_to_date = client.post("/luck/").text
    assert "no more hands to review" in up_to_date
    assert "notice error" not in up_to_date
    client.force_login(boris)
    assert "Luck and skill" not in client.get(profile).text
