import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import AuditEntry
from accounts.signup import invitations
from core.sockets import presence
from games.engine.table_view import views_of
from tests.support.club import (
    fresh,
    look,
    member,
    members,
    open_tables,
    play,
    play_hand,
    play_to_the_end,
    start,
    tournament_of,
    wait_for_deadline,
)
from tests.support.control import (
    audited,
    control,
    skip_round,
    skip_to_the_end,
    twice,
)
from tests.support.desk import ADMIN, values_on
from tests.support.html import parse, words
from tournaments import organizer_actions
from tournaments.control_room.dashboard import dashboard_context
from tournaments.entries import registration
from tournaments.models import KeptApart

pytestmark = pytest.mark.django_db


def test_trouble_comes_first(begin, clock, desk):
    cup = begin()
    table, other = sorted(open_tables(cup), key=lambda table: table.match.number)
    presence.report({f"table.{table.pk}": {s.player_id: 1 for s in table.seats.all()}})
    play_hand(table)
    clock.shift(7)
    first, second = parse(desk.get(control(cup))).select("#tables > ul > li")
    assert (words(first)[:7], words(second)[:7]) == ("Table 2", "Table 1")
    assert "offline" in words(first)
    assert f"Waiting for {look(other).to_move.player.name} 0:07" in words(first)
    assert not first.select(".wait .flag")
    for path in ("/admin/", f"{ADMIN}/"):
        assert parse(desk.get(path)).find("a", href=control(cup))


def test_it_tells_nothing_of_a_shared_deal(begin, desk):
    cup = begin(format="duplicate")

    def tables():
        page = desk.get(control(cup)).text
        return [line for line in page.splitlines() if "csrf" not in line]

    before, table = tables(), open_tables(cup)[0]
    while look(table).to_move:
        play(table)
        assert tables() == before


def test_the_finish_draws_nearer(begin, clock):
    cup = begin()
    at_first = dashboard_context(cup)["finish"] - timezone.now()
    at_the_break = dashboard_context(skip_round(cup))["finish"] - timezone.now()
    assert timedelta(seconds=60) < at_the_break < at_first < 2 * cup.estimated_length(4)


def test_more_tables_cost_no_more_queries(clock, desk):
    def queries(players):
        cup = tournament_of([], table_size=2)
        registration.set_bots(cup.pk, "random", players)
        for table in open_tables(start(cup, clock)):
            wait_for_deadline(table, clock)
        desk.get(control(cup))
        with CaptureQueriesContext(connection) as made:
            desk.get(control(cup))
        return len(made)

    assert queries(2) == queries(12)


def test_an_announcement_reaches_the_tables_and_stays_text(begin, desk):
    cup = begin(format="duplicate")
    twice(desk, control(cup, "announce/"), text="<b>Tea</b> is ready")
    for table in open_tables(cup):
        view = json.loads(views_of(look(table))["public"])
        assert view["announcement"] == "<b>Tea</b> is ready"
    assert words(parse(desk.get(cup.get_absolute_url()))).count("<b>Tea") == 1
    assert audited() == ["announcement"]


def test_actions_for_players_are_audited_once(begin, people, desk):
    cup = begin()
    cup.entries.update(is_away=True)
    for _ in range(2):
        desk.post(f"{ADMIN}/{cup.pk}/back/{people[0].player_id}/")
    pairs = "/admin/tournaments/keptapart"
    twice(desk, f"{pairs}/add/", one=people[0].player_id, other=people[1].player_id)
    desk.post(f"{pairs}/{KeptApart.objects.get().pk}/release/")
    assert audited() == ["back", "kept_apart", "reunited"]


def test_it_is_for_organizers(begin, people, client):
    cup = begin()
    client.force_login(people[0])
    assert client.get(control(cup)).status_code in (302, 403)
    client.post(control(cup, "pause/"))
    assert not fresh(cup).paused_at


def test_an_organizer_who_plays_is_not_offline_while_she_looks_at_it(clock, desk, organizer):
    anna = member("Anna")
    cup = start(tournament_of([organizer, anna], table_size=2, min_players=2), clock)
    [table] = open_tables(cup)
    wait_for_deadline(table, clock)
    [status] = desk.get(control(cup)).context["statuses"]
    assert status.offline == [anna.player_id]
    presence.report({f"table.{table.pk}": {anna.player_id: 1}})
    [status] = desk.get(control(cup)).context["statuses"]
    assert not status.is_in_trouble


def test_the_audit_log_tells_of_bots_and_invitations_in_words(organizer):
    organizer_actions.set_bots(tournament_of([]).pk, "greedy", 3, organizer)
    invitations.invite("Neighbours", 5, 7, organizer)
    assert [each.detail for each in AuditEntry.objects.order_by("pk")] == [
        "Friday Cup: 3 bots (Medium)",
        "Neighbours, for 5 people",
    ]


def test_a_penalty_is_one_tap_from_a_table_in_play_and_leads_back(begin, desk):
    cup = begin()
    links = parse(desk.get(control(cup))).select(".watch a.penalty")
    rulings = "/admin/tournaments/ruling/player"
    assert {words(each): each["href"] for each in links} == {
        f"Penalty: {each.player}": f"{rulings}/{each.pk}/?next={control(cup)}"
        for each in cup.entries.all()
    }
    page = links[0]["href"]
    answers = values_on(desk.get(page)) | {"reason": "Table talk"}
    seen = parse(desk.get(page.partition("?")[0], answers)).select_one("[name=seen]")["value"]
    assert desk.post(page, answers | {"seen": seen}).url == control(cup)
    assert cup.rulings.get().points == -1
    assert re.search(r"\(0.00\)\t.*\(−1.00\)$", AuditEntry.objects.get(action="ruling").changes)


def test_the_standings_are_there_whenever_no_table_is_playing(begin, clock, desk):
    cup = begin()

    def rulings_offered():
        return len(parse(desk.get(control(cup))).select("#standings a[href*='/ruling/player/']"))

    assert rulings_offered() == 0
    skip_round(cup)
    assert rulings_offered() == 4
    skip_to_the_end(cup, clock)
    assert rulings_offered() == 4
    assert "Prize" in map(words, parse(desk.get(control(cup))).select("th"))


def test_it_ends_on_the_podium(clock, desk):
    cup = start(tournament_of(members(2), round_count=1), clock)
    room = f"{ADMIN}/{cup.pk}/control/"
    assert not parse(desk.get(room)).select(".podium")
    play_to_the_end(cup, clock)
    winner = parse(desk.get(room)).select_one('.podium [data-place="1"] .name')
    assert words(winner) == cup.entries.get(place=1).player.name
