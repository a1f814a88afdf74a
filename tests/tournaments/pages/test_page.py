"""What a tournament's page tells its readers."""

import re
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gorbclub.simulation import without_faults
from tests.scenes.event_scenes import begin, decide, decide_round, end_the_break, seeded
from tests.support import html
from tests.support.club import fresh, members, open_tables, play_to_the_end, rule, tournament_of
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.formats import FORMATS
from tournaments.models import Match, Placing, Tournament
from tournaments.pages import bracket, cross_table, rounds, standings_table

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

HEADS_UP = {"format": "knockout", "table_size": 2}


@pytest.fixture
def page(client):
    def get(tournament, viewer=None, **query):
        client.force_login(viewer) if viewer else client.logout()
        response = client.get(tournament.get_absolute_url(), query)
        assert response.status_code == 200
        return response

    return get


def words(response, part):
    """The text of one live part of the page."""
    return html.words(html.parse(response).select_one(f"#{part}[data-live]"))


def rendered(response, template, name):
    """What each rendering of a template had under this name."""
    pairs = zip(response.templates, response.context, strict=True)
    return [context[name] for each, context in pairs if each.name == f"tournaments/{template}.html"]


def halves(response):
    return rendered(response, "bracket_half", "half")


def own(response, part):
    """The names in the lines that are marked as the viewer's."""
    lines = html.parse(response).select(f"#{part} :is(li, tr).mine")
    return [re.search(r"[^\W\d]{3,}", html.words(line).replace("Seed", ""))[0] for line in lines]


def places_shown(response):
    return "".join(map(html.words, html.parse(response).select(".standings td:first-child")))


def drawn(response):
    """Each table of the bracket: its remark, then its chairs with theirs."""
    return {
        (column.round, slot.table.node.number): [
            *filter(None, [slot.table.remark]),
            *(", ".join([chair.name, *chair.remarks]) for chair in slot.table.chairs),
        ]
        for half in halves(response)
        for column in half.columns
        for slot in column.slots
    }


def slots(response):
    return [s for half in halves(response) for c in half.columns for s in c.slots]


def next_round(tournament, nets=None, absent=()):
    return end_the_break(decide_round(tournament, nets, absent))


def with_bots(count, people=(), **settings):
    tournament = tournament_of(people, **settings)
    registration.set_bots(tournament.pk, "greedy", count)
    return tournament


def test_the_length_is_for_a_full_table_until_more_have_joined(page):
    people = members(5)
    empty, full, more = (tournament_of(people[:number], round_count=5) for number in (0, 4, 5))
    lengths = [
        re.search("Length(.*?) players", words(page(t), "terms"))[1] for t in (empty, full, more)
    ]
    assert lengths[0] == lengths[1]
    assert [each.rpartition(" with ")[2] for each in lengths] == ["4", "4", "5"]


@pytest.mark.parametrize("format_", FORMATS)
def test_the_fine_print_is_folded_and_each_fold_can_stay_open(page, format_):
    cup = with_bots(6, format=format_, buy_in=10)
    for step in (fresh, begin, decide_round):
        shown = html.parse(page(step(cup)))
        assert shown.select("#terms .facts") == shown.select("#terms details:not([open]) .facts")
        # A refresh leaves a fold as the reader left it only if it has an id.
        assert all(fold.get("id") for fold in shown.select("[data-live] details"))
        opened = [fold["id"] for fold in shown.select("details.fold[open]")]
        assert opened in ([], ["cross-table-fold"] if format_ == "round-robin" else [])
    assert html.parse(page(cup, round=1)).select("#matches-fold[open]")


class TestBracket:
    def test_it_is_published_whole_before_play(self, page):
        response = page(seeded(members(5), **HEADS_UP, third_place=True))
        assert drawn(response) == {
            (1, 1): ["Дима", "Eva"],
            (2, 1): ["Anna, bye", "Winner of R1 table 1"],
            (2, 2): ["Борис, bye", "Clara, bye"],
            (3, 1): ["Winner of R2 table 1", "Winner of R2 table 2"],
            (3, 2): ["Loser of R2 table 2", "Loser of R2 table 1"],
        }
        for text in ("As it would be drawn now", "Semi-finals", "Final", "Match for third"):
            assert text in words(response, "playoff")

    def test_a_larger_table_names_the_place_that_fills_each_chair(self, page):
        final = drawn(page(seeded(members(7), format="knockout")))[2, 1]
        assert sorted(final) == [f"{p} at R1 table {t}" for p in ("1st", "2nd") for t in (1, 2)]

    def test_lines_join_each_table_to_its_feeders_and_follow_the_viewer(self, page):
        people = members(4)
        cup = next_round(begin(seeded(people, **HEADS_UP)))
        first, second, final = slots(page(cup, people[1]))
        assert final.lines_from == [(1, 1), (1, 2)]
        assert (final.rows.start, final.rows.stop) == (first.rows.start, second.rows.stop)
        assert final.table.is_playing
        for person, marks in (people[1], ["mine goes-on", "mine"]), (people[3], ["mine out"]):
            lines = html.parse(page(cup, person)).select("gorb-bracket li.mine")
            assert [" ".join(line["class"]) for line in lines] == marks

    @pytest.mark.parametrize(
        ("nets", "result"),
        [({"Борис": 10}, ["Борис, by shoot-out", "Anna"]), ({}, ["Anna, on seed", "Борис"])],
    )
    def test_it_says_how_a_tie_was_settled(self, page, nets, result):
        people = members(2)
        cup = decide_round(begin(seeded(people, **HEADS_UP)), nets={})
        [shootout] = open_tables(cup)
        response = page(cup, people[0])
        assert drawn(response)[1, 1] == ["Anna, in the shoot-out", "Борис, in the shoot-out"]
        assert html.parse(response).select(f"[data-code='{shootout.code}']")
        assert drawn(page(decide_round(cup, nets)))[1, 1] == result

    def test_it_shows_who_was_absent_and_who_was_called_up(self, page):
        people = members(4)
        cup = decide_round(begin(seeded(people, **HEADS_UP)), absent=["Дима"])
        assert "may be called back" in words(page(cup, people[2]), "entry")
        assert "no more tables" in words(page(cup, people[3]), "entry")
        registration.retire(cup.pk, people[0].player)
        assert drawn(page(cup))[2, 1] == ["Anna, retired", "Борис"]
        tables = drawn(page(end_the_break(cup)))
        assert tables[1, 1] == ["Anna", "Дима, absent"]
        assert tables[2, 1] == ["Борис", "Clara, called up", "Anna, did not play"]

    def test_a_table_with_nobody_to_beat_is_a_walkover(self, page):
        people = members(5)
        cup = decide_round(begin(seeded(people, **HEADS_UP)), absent=["Eva"])
        assert "bye this round" not in words(page(cup, people[0]), "entry")
        registration.retire(cup.pk, people[1].player)
        tables = drawn(page(end_the_break(cup)))
        assert tables[2, 2] == ["walkover", "Clara, bye", "Борис, did not play"]

    @pytest.mark.parametrize(
        ("nets", "second_final"), [(None, ["not needed"]), ({"Борис": 10}, ["Anna", "Борис"])]
    )
    def test_a_second_final_is_drawn_in_case_it_is_needed(self, page, nets, second_final):
        cup = begin(seeded(members(3), format="double-knockout", table_size=2))
        assert [half.title for half in halves(page(cup))] == [
            "Upper bracket",
            "Lower bracket",
        ]
        for _ in range(3):
            cup = next_round(cup)
        assert drawn(page(cup))[5, 1] == ["if needed"]
        assert drawn(page(decide_round(cup, nets)))[5, 1] == second_final

    def test_a_playoff_names_nobody_until_there_are_standings(self, page):
        people = members(4)
        settings = {"format": "swiss-playoff", "round_count": 1, "playoff_size": 2}
        cup = begin(seeded(people, **settings))
        assert drawn(page(cup))[2, 1] == [f"Place {n} in the Swiss rounds" for n in (1, 2)]
        cup = decide_round(cup, {"Дима": 20, "Clara": 10, "Anna": -30})
        assert drawn(page(cup))[2, 1] == ["Дима", "Clara"]
        response = page(end_the_break(cup), people[0])
        assert "Playoff" in words(response, "bracket")
        assert "drawn without you" in words(response, "entry")

    def test_a_tall_one_opens_at_the_viewers_table(self, page, monkeypatch):
        monkeypatch.setattr(bracket, "MAX_ROWS", 1)
        people = members(6)
        cup = begin(seeded(people, **HEADS_UP))
        for person in people:
            assert own(page(cup, person), "bracket") == [person.username]

    @pytest.mark.parametrize("shape", [{"table_size": 2}, {"table_size": 4}])
    @pytest.mark.parametrize("format_", ["knockout", "double-knockout"])
    def test_the_sections_of_a_tall_one_show_every_table(self, page, monkeypatch, format_, shape):
        cup = with_bots(27, format=format_, **shape)
        whole = drawn(page(cup))
        monkeypatch.setattr(bracket, "MAX_ROWS", 3)
        sections = [drawn(page(cup, upper=n, lower=n)) for n in range(1, 7)]
        assert all(len(each) < len(whole) for each in sections)
        assert {spot: t for each in sections for spot, t in each.items()} == whole


class TestStandings:
    def test_nobody_has_a_place_before_the_first_result(self, page):
        text = words(page(begin(seeded(members(3)))), "standings")
        assert text.startswith("Players 3")
        assert not re.search("Place|Points|ahead of", text)

    def test_each_tie_gives_its_reason_and_the_lot_stays_secret(self, page):
        cup = begin(seeded(members(6), table_size=2))
        for table, net in zip(open_tables(cup), (40, 10, 10), strict=True):
            one, other = (seat.player.name for seat in table.seats.all())
            decide(table, {one: net, other: -net})
        response = page(decide_round(cup))
        names = [row.standing.entry.player.name for row in response.context["rows"]]
        text = words(response, "standings")
        assert f"Level on points; ahead of {names[1]} on net chips, +40 to +10" in text
        assert f"Level on points; ahead of {names[2]} by lot" in text
        assert f"ahead of {names[3]}" not in text
        assert f"ahead of {names[5]} on net chips, −10 to −40" in text
        assert "98765" not in re.sub(r"\W", "", response.text)

    def test_a_lead_too_small_for_two_decimals_is_spelled_out(self, page, organizer):
        cup = decide_round(begin(seeded(members(4))))
        rule(organizer, cup, entry=cup.entries.get(player__name="Дима"), points=Decimal("0.33"))
        assert "ahead of Дима on points, 0.333 to 0.330" in words(page(cup), "standings")

    def test_a_bracket_says_how_far_each_got_and_has_no_points(self, page, organizer, client):
        cup = next_round(begin(seeded(members(4), **HEADS_UP)))
        rows = page(cup).context["rows"]
        assert [(row.place, row.stage) for row in rows] == [
            *[(None, "Final")] * 2,
            (3, "Semi-finals"),
            (4, "Semi-finals"),
        ]
        client.force_login(organizer)
        desk = client.get(f"/admin/tournaments/tournament/{cup.pk}/change/").text
        assert "/remove/" in desk
        ruling = client.get(html.parse(desk).select_one("a[href*='/ruling/player/']")["href"]).text
        assert ("Disqualification" in ruling, "Penalty" in ruling) == (True, False)
        text = words(page(decide_round(cup)), "standings")
        assert "Anna Winner Finished above Борис at their last table" in text
        assert "Points" not in text

    def test_a_long_list_keeps_the_viewers_row_and_table_in_sight(self, page, monkeypatch):
        monkeypatch.setattr(standings_table, "PAGE_SIZE", 2)
        monkeypatch.setattr(rounds, "PAGE_SIZE", 1)
        people = members(6)
        cup = decide_round(begin(seeded(people, table_size=2)))
        last = page(cup, page=3).context["rows"][-1].standing.entry.player.member
        for number, listed in (1, "126"), (3, "56"):
            response = page(cup, last, page=number)
            assert places_shown(response) == listed
            assert own(response, "standings") == [last.username]
        first = page(cup).context["rows"][0].standing.entry.player.member
        assert places_shown(page(cup, first, page=3)) == "156"
        for number in (1, 2, 3):
            assert own(page(cup, last, tables=number), "matches") == [last.username]


class TestRounds:
    def test_a_round_robin_shows_meetings_played_playing_and_planned(self, page):
        cup = next_round(
            begin(seeded(members(4), format="round-robin", table_size=2, round_count=None))
        )
        rows = page(cup).context["cross_table"].rows
        for heading, cells in rows:
            assert cells[heading.number - 1] is None
            marks = sorted((mark.round, mark.outcome) for cell in cells for mark in cell or ())
            first = "above" if heading.number <= 2 else "below"
            assert marks == [(1, first), (2, "playing"), (3, "planned")]
        assert words(page(cup, round=3), "matches").count("Planned") == 2
        assert words(page(cup, round=1), "matches").count("Finished") == 2

    def test_a_wide_cross_table_is_paged_or_for_a_swiss_left_out(self, page, monkeypatch):
        monkeypatch.setattr(cross_table, "PAGE_SIZE", 4)
        assert "Cross-table" not in page(begin(with_bots(6))).text
        sheet = page(begin(with_bots(6, format="round-robin")), across=2).context["cross_table"]
        assert [len(cells) for _, cells in sheet.rows] == [2] * 4

    def test_the_viewers_row_is_on_every_page_of_a_cross_table(self, page, monkeypatch):
        monkeypatch.setattr(cross_table, "PAGE_SIZE", 2)
        people = members(6)
        cup = decide_round(begin(seeded(people, format="round-robin", table_size=2)))
        for number in (1, 2, 3):
            assert own(page(cup, people[2], down=number), "cross-table") == ["Clara"]

    def test_the_viewers_row_is_on_every_page_of_a_duplicate_sheet(self, page, monkeypatch, clock):
        monkeypatch.setattr(rounds, "PAGE_SIZE", 1)
        people = members(4)
        cup = begin(seeded(people, format="duplicate", table_size=2, round_count=1))
        play_to_the_end(cup, clock)
        for number in (1, 2):
            [name] = own(page(cup, people[2], holders=number), "deals")
            assert name.startswith("Clara")

    def test_a_duplicate_sheet_adds_up(self, page, client):
        cup = without_faults.play(
            5, 1, format="duplicate", table_size=2, round_count=1, rotations=1
        )
        response = page(cup)
        holders = [each for chair in response.context["deal_sheet"].chairs for each in chair]
        totals = {h.line.name: sum(d.points for d in h.deals) for h in holders if h.line.name}
        rows = [row.standing for row in response.context["rows"]]
        assert totals == {row.entry.player.name: row.points for row in rows}
        assert words(response, "deals").count("unranked") == 1
        filler = Placing.objects.get(entry=None).player.name
        assert f"{filler} unranked" in words(response, "matches")
        assert f"{filler}Table" in words(response, "deals")
        replays = [each["href"] for each in html.parse(response).select("a[href*='/hands/']")]
        assert (len(replays), client.get(replays[-1]).status_code) == (12, 200)

    def test_a_round_may_be_undrawn_or_have_no_tables_yet(self, page):
        anna, _ = people = members(2)
        cup = begin(seeded(people))
        Match.objects.update(table=None)
        assert "Opening" in words(page(cup, anna), "matches")
        Tournament.objects.update(round_number=0, next_round_at=cup.starts_at)
        assert page(cup, anna).context["tables"] is None

    @pytest.mark.parametrize("nonsense", ["0", "-1", "x", "9" * 5000, "²"])
    def test_a_mangled_address_still_opens_the_page(self, page, nonsense):
        keys = ["round", "tables", "page", "upper", "down", "across"]
        cup = decide_round(begin(with_bots(4, format="swiss-playoff")))
        assert page(cup, **dict.fromkeys(keys, nonsense)).context["tables"].round == 1


class TestEntryPanel:
    def test_a_full_event_offers_its_waiting_list(self, page, client):
        *entered, clara, dima = members(4)
        cup = tournament_of([*entered, clara], max_players=2)
        assert "Join the waiting list" in words(page(cup, dima), "entry")
        client.post(f"{cup.get_absolute_url()}join/")
        assert "number 2 on the waiting list" in words(page(cup, dima), "entry")
        assert "Waiting list 2 Clara Дима" in words(page(cup), "standings")
        tournament_of([dima], buy_in=950)
        assert "your wallet holds 50" in words(page(cup, dima), "entry")
        client.post(f"{cup.get_absolute_url()}withdraw/")
        assert "Дима" not in words(page(cup), "standings")

    def test_check_in_is_announced_offered_and_confirmed(self, page, client, clock):
        [anna] = members(1)
        cup = tournament_of([anna], check_in_minutes=30)
        assert "Check-in opens on 1 March, 18:30" in words(page(cup, anna), "entry")
        clock.move_to(cup.check_in_at)
        assert "/check-in/" in page(cup, anna).text
        response = client.post(f"{cup.get_absolute_url()}check-in/", follow=True)
        assert "/check-in/" not in response.text
        assert "Anna checked in" in words(response, "standings")

    def test_a_latecomer_joins_leaves_and_returns_until_removed(self, page, client, organizer):
        *early, clara = members(3)
        cup = begin(seeded(early, late_entry_rounds=1))
        assert "Late entry is open" in words(page(cup, clara), "entry")
        for action, text in (
            ("join", "seated in the next"),
            ("retire", "Return to the tournament"),
            ("back", "seated in the next"),
        ):
            response = client.post(f"{cup.get_absolute_url()}{action}/", follow=True)
            assert text in words(response, "entry")
        organizer_actions.remove(cup.entries.get(player=clara.player), "Rude", organizer)
        assert "/back/" not in page(cup, clara).text
        assert "buy-in is back" in words(page(decide_round(next_round(cup)), clara), "entry")

    def test_it_says_why_somebody_has_no_table(self, page):
        anna, *others = members(5)
        bracket_ = begin(seeded([anna, *others[:2]], **HEADS_UP))
        assert "You have a bye" in words(page(bracket_, anna), "entry")
        swiss = begin(seeded(others[1:]))
        assert "in another tournament" in words(page(swiss, others[1]), "entry")
        response = page(decide_round(swiss, absent=["Eva"]), others[3])
        assert "I am back" in words(response, "entry")
        assert "Eva away" in words(response, "standings")

    def test_a_clash_goes_by_how_long_each_event_should_take(self, page):
        [anna] = members(1)
        long = tournament_of([anna], name="Marathon", round_count=20, rotations=4)
        length = long.estimated_length(long.table_size)
        starts_at = long.starts_at + length
        during = tournament_of([], starts_at=starts_at - length / 10)
        assert "Marathon" in words(page(during, anna), "entry")
        assert "Marathon" not in words(page(tournament_of([], starts_at=starts_at), anna), "entry")


def test_the_terms_list_only_what_the_format_reads(page):
    settings = {"round_count": 7, "late_entry_rounds": 2, "advancing": 3, "time_cap_minutes": 20}
    swiss = words(page(tournament_of([], **settings)), "terms")
    knockout = words(page(tournament_of([], format="knockout", **settings)), "terms")
    for text in ("Rounds", "Late entry", "Points, with"):
        assert (text in swiss, text in knockout) == (True, False), text
    assert ("who go on" in swiss, "who go on" in knockout) == (False, True)
    assert "time cap" in swiss


@pytest.mark.parametrize("format_", FORMATS)
def test_a_page_takes_no_more_queries_for_more_players(client, format_):
    [anna] = members(1)
    client.force_login(anna)
    counts = []
    for bots in (5, 17):
        cup = with_bots(bots, [anna], format=format_)
        # The lowest seed both times: what Anna is shown depends on having a bye.
        cup.entries.filter(player=anna.player).update(lot=0)
        counts.append([])
        for step in (
            fresh,
            begin,
            decide_round,
            lambda t: organizer_actions.cancel(t.pk, "Rain", None),
        ):
            step(cup)
            client.get(cup.get_absolute_url())
            with CaptureQueriesContext(connection) as queries:
                assert client.get(cup.get_absolute_url()).status_code == 200
            counts[-1].append(len(queries))
    assert counts[0] == counts[1]
    assert max(counts[0]) <= 15
