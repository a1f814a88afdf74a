"""The control room accounts for every entrant."""

import pytest

from accounts.models import Member
from tests.scenes.event_scenes import begin as start
from tests.scenes.event_scenes import decide_round, end_the_break, seeded
from tests.support.club import fresh, member, members, rule, start_now, tournament_of
from tests.support.control import control, skip_round
from tournaments import organizer_actions
from tournaments.entries import registration

pytestmark = pytest.mark.usefixtures("db", "clock")


def unseated(desk, cup):
    page = desk.get(control(cup))
    for entry in cup.entries.all():
        assert entry.player.name in page.text
    groups = {}
    for why, entry in page.context["unseated"]:
        groups.setdefault(why, []).append(entry.player.name)
    return groups


@pytest.mark.parametrize("settings", [{}, {"previews_seating": True}, {"is_in_person": True}])
def test_a_player_at_another_events_table_is_named(desk, settings):
    anna, *others = members(4)
    start_now(tournament_of([anna, member("Ян")], name="Earlier").pk)
    cup = start(tournament_of([anna, *others], **settings))
    assert unseated(desk, cup) == {"elsewhere": ["Anna"]}


def test_one_whose_other_table_has_since_closed_is_still_named(desk):
    anna, *others = members(4)
    earlier = start(tournament_of([anna, member("Ян")], name="Earlier"))
    cup = start(tournament_of([anna, *others]))
    skip_round(earlier)
    assert unseated(desk, cup) == {"missed": ["Anna"]}


def test_a_late_entrant_is_named_until_seated(desk, clock):
    cup = start(tournament_of(members(3), round_count=3, late_entry_rounds=1))
    clock.shift(60)
    registration.join(cup.pk, member("Зоя").player)
    assert unseated(desk, cup) == {"late": ["Зоя"]}
    assert unseated(desk, skip_round(cup)) == {}
    assert unseated(desk, end_the_break(cup)) == {}


def test_those_who_have_gone_are_named_with_why(desk, organizer):
    anna, boris, clara, dima, eva, *_ = people = members(7)
    cup = skip_round(start(tournament_of(people)))
    registration.retire(cup.pk, anna.player)
    organizer_actions.remove(cup.entries.get(player=boris.player), "Rude", organizer)
    rule(organizer, cup, "disqualification", entry=cup.entries.get(player=clara.player))
    Member.objects.filter(pk=dima.pk).update(is_active=False)
    cup.entries.filter(player=eva.player).update(is_away=True)
    assert unseated(desk, end_the_break(cup)) == {
        "retired": ["Anna"],
        "removed": ["Борис"],
        "disqualified": ["Clara"],
        "suspended": ["Дима"],
    }


def test_a_bye_and_the_beaten_are_told_apart(desk):
    cup = start(seeded(members(3), format="knockout", table_size=2))
    assert unseated(desk, cup) == {"bye": ["Anna"]}
    assert unseated(desk, end_the_break(decide_round(cup))) == {"out": ["Clara"]}


def test_those_who_miss_a_playoff_are_named_while_its_seating_is_held(desk):
    cup = start(
        seeded(members(3), format="swiss-playoff", round_count=1, table_size=3, playoff_size=2)
    )
    cup = decide_round(cup)
    type(cup).objects.update(previews_seating=True)
    assert fresh(end_the_break(cup)).is_previewing
    assert unseated(desk, cup) == {"not_in_bracket": ["Clara"]}
