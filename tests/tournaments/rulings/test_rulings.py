from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from django.db import connection
from django.urls import reverse

from accounts import notices, wallets
from accounts.models import AuditEntry
from banks import ledger
from core.errors import Refusal
from games.lifecycle.closing import close_now
from games.models import Seat
from gorbclub.desk.members import closure
from gorbclub.ops import verification as checks
from tests.scenes.event_scenes import begin, decide, decide_round, end_the_break, seeded
from tests.support.club import (
    chips,
    fresh,
    member,
    members,
    open_tables,
    play_out,
    play_round,
    play_to_the_end,
    rule,
    start,
    tournament_of,
)
from tests.support.html import parse, words
from tests.support.table_pages import details
from tournaments import verification
from tournaments.control_room import seating
from tournaments.entries import registration
from tournaments.models import Match, Rating, Ruling, Season
from tournaments.ratings import update
from tournaments.results.standings import standings
from tournaments.rounds import progress, tables
from tournaments.rulings import services
from tournaments.seasons import services as seasons
from tournaments.seasons.leaderboards import leaderboard_of

pytestmark = pytest.mark.django_db


def order(cup):
    return [row.entry.player for row in standings(fresh(cup))]


def upside_down(match):
    """The results of a table of two, with the loser as the winner."""
    first = min(match.placings.all(), key=lambda each: each.place)
    return [
        {"place": 1 + (each == first), "absent": False, "chips": -each.chips}
        for each in match.placings.all()
    ]


def unsaved(by, cup, kind, **particulars):
    return Ruling(tournament=cup, kind=kind, organizer=by, reason="Why", token="u", **particulars)


@pytest.fixture
def final(clock):
    """Two played one table, and the winner has been paid 200."""
    with_a_winner = {"round_count": 1, "table_size": 2, "prize_shares": "100", "rotations": 1}
    cup = start(tournament_of(members(2), **with_a_winner), clock)
    finish_tables(cup)
    return fresh(cup)


def finish_tables(cup):
    """Unplayed, with the places in the order of the chairs."""
    for table in open_tables(cup):
        close_now(table.pk)
        for seat in table.seats.all():
            Seat.objects.filter(pk=seat.pk).update(place=seat.chair + 1)
    progress.advance(cup.pk)


def books_agree():
    # The places above were written in, and did not follow from any cards.
    return [each for each in checks.problems() if "places do not follow" not in each] == []


@pytest.fixture
def season(organizer):
    days = {"first_day": date(2030, 1, 1), "last_day": date(2030, 12, 31)}
    return seasons.save(Season(name="2030", **days), organizer)


def test_an_open_seasons_table_is_kept_until_a_ruling(committing, final, season, organizer):
    winner, loser = order(final)
    assert leaderboard_of(season) is leaderboard_of(season)
    assert leaderboard_of(season)[0].player == winner.pk
    match = Match.objects.get()
    ruling = unsaved(organizer, final, "result", match=match, results=upside_down(match))
    services.make_ruling(ruling, services.preview_ruling(ruling).digest)
    assert leaderboard_of(season)[0].player == loser.pk


def test_a_corrected_result_moves_the_prize_the_season_and_the_ratings(final, season, organizer):
    winner, loser = order(final)
    match, rated = Match.objects.get(), dict(Rating.objects.values_list("player", "mu"))
    ruling = unsaved(organizer, final, "result", match=match, results=upside_down(match))
    effects = services.preview_ruling(ruling)
    assert (order(final), Ruling.objects.count()) == ([winner, loser], 0)
    assert {(each.entry.player, each.chips) for each in effects.payments} == {
        (winner, -200),
        (loser, 200),
    }

    services.make_ruling(ruling, effects.digest)
    assert (order(final), chips(winner.member), chips(loser.member)) == ([loser, winner], 900, 1100)
    assert [row.player for row in leaderboard_of(season)] == [loser.pk, winner.pk]
    assert {each.player: each.after.place for each in effects.season} == {loser: 1, winner: 2}
    assert {each.player: each.after for each in effects.ratings} == {
        each.player: each.number for each in Rating.objects.all()
    }
    assert Rating.objects.get(player=loser).mu == rated[winner.pk]
    assert (ledger.balance(final.pool_id), books_agree()) == (0, True)

    rule(organizer, final, "reversal", reverses=ruling)
    assert (order(final), chips(winner.member)) == ([winner, loser], 1100)
    assert dict(Rating.objects.values_list("player", "mu")) == rated
    assert books_agree()


def test_a_wallet_that_cannot_repay_goes_to_zero_and_the_preview_says_so(final, organizer):
    winner, loser = order(final)
    wallets.adjust(winner, -1050, "Spent", organizer, "t")
    ruling = unsaved(organizer, final, "disqualification", entry=winner.entries.get())
    assert [(p.chips, p.short) for p in services.preview_ruling(ruling).payments if p.short] == [
        (-50, 150)
    ]
    services.make_ruling(ruling)
    assert (chips(winner.member), chips(loser.member), books_agree()) == (0, 1100, True)

    rule(organizer, final, "reversal", reverses=ruling)  # only what was taken comes back
    assert (chips(winner.member), chips(loser.member), books_agree()) == (50, 900, True)


def test_with_everybody_disqualified_the_prizes_go_back_to_the_club(final, organizer):
    for entry in final.entries.all():
        rule(organizer, final, "disqualification", entry=entry)
    assert ([chips(each.member) for each in order(final)], books_agree()) == ([900, 900], True)


def test_an_old_ruling_reaches_the_ratings_of_later_tournaments(final, organizer, clock):
    later = start(tournament_of([each.member for each in order(final)], round_count=1), clock)
    finish_tables(later)
    before = dict(Rating.objects.values_list("player", "mu"))
    rule(organizer, final, "void", match=Match.objects.get(round__tournament=final))
    assert [each.tables for each in Rating.objects.all()] == [1, 1]
    assert (dict(Rating.objects.values_list("player", "mu")) != before, books_agree()) == (
        True,
        True,
    )


def test_a_closed_season_stays_as_it_is_and_the_preview_says_so(final, season, organizer):
    winner, _ = order(final)
    seasons.close(season.pk, organizer)
    ruling = unsaved(organizer, final, "disqualification", entry=winner.entries.get())
    assert "is closed" in services.preview_ruling(ruling).settled[0]
    services.make_ruling(ruling)
    assert leaderboard_of(fresh(season))[0].player == winner.pk


def test_a_confirmation_is_refused_if_the_effects_are_no_longer_those_shown(final, organizer):
    winner, _ = order(final)
    ruling = unsaved(organizer, final, "disqualification", entry=winner.entries.get())
    seen = services.preview_ruling(ruling).digest
    wallets.adjust(winner, -1050, "Spent", organizer, "t")
    with pytest.raises(Refusal, match="changed"):
        services.make_ruling(ruling, seen)
    assert not Ruling.objects.exists()


def test_a_ruling_is_reversed_once_and_needs_a_reason(final, organizer):
    penalty = rule(organizer, final, entry=final.entries.first(), points=Decimal(-1))
    with pytest.raises(Refusal, match="no_reason"):
        rule(organizer, final, "reversal", reverses=penalty, reason=" ")
    rule(organizer, final, "reversal", reverses=penalty)
    with pytest.raises(Refusal, match="not_in_force"):
        rule(organizer, final, "reversal", reverses=penalty)


def next_round(cup, clock):
    clock.move_to(fresh(cup).next_round_at)
    progress.advance(cup.pk)
    return {seat.player for table in open_tables(cup) for seat in table.seats.all()}


@pytest.fixture
def semifinals(clock):
    cup = start(tournament_of(members(4), format="knockout", table_size=2), clock)
    finish_tables(cup)
    return fresh(cup), Match.objects.get(number=1)


def test_a_corrected_winner_takes_the_chair_in_the_next_round(semifinals, organizer, clock):
    cup, match = semifinals
    winner, loser = (each.player for each in match.placings.all())
    ruling = unsaved(organizer, cup, "result", match=match, results=upside_down(match))
    effects = services.preview_ruling(ruling)
    assert {each.player: each.after for each in effects.goes_on} == {winner: None, loser: "final"}
    services.make_ruling(ruling)
    finalists = next_round(cup, clock)
    assert (loser in finalists, winner in finalists, effects.settled) == (True, False, [])


def test_once_the_next_round_is_drawn_it_says_that_who_went_on_is_settled(
    semifinals, organizer, clock
):
    cup, match = semifinals
    finalists = next_round(cup, clock)
    ruling = unsaved(organizer, cup, "result", match=match, results=upside_down(match))
    effects = services.preview_ruling(ruling)
    assert effects.settled == [
        "Round 2 has been drawn from this table, so who went on from it can no longer change.",
        "That round is still in play. If you then draw it again, it follows this.",
    ]
    services.make_ruling(ruling)
    finish_tables(cup)
    assert ({*order(cup)[:2]}, cup.status, books_agree()) == (finalists, "finished", True)


def test_a_ruling_overtaken_by_a_draw_is_refused_even_before_the_tables_open(
    semifinals, organizer, clock, monkeypatch
):
    cup, match = semifinals
    ruling = unsaved(organizer, cup, "result", match=match, results=upside_down(match))
    seen, locked = services.preview_ruling(ruling).digest, services.locked

    def draw_first(pk):
        if fresh(cup).round_number == 1:
            monkeypatch.setattr(tables, "any_waiting", lambda _pk: False)
            next_round(cup, clock)
        return locked(pk)

    monkeypatch.setattr(services, "locked", draw_first)
    with pytest.raises(Refusal, match="changed"):
        services.make_ruling(ruling, seen)
    assert (fresh(cup).round_number, Ruling.objects.count()) == (2, 0)


def test_the_disqualified_are_not_seated_until_that_is_reversed(clock, organizer):
    cheat, *_ = people = members(3)
    cup = start(tournament_of(people, round_count=3), clock)
    finish_tables(cup)
    ruling = rule(organizer, cup, "disqualification", entry=cheat.player.entries.get())
    assert (cheat.player in next_round(cup, clock), order(cup)[-1]) == (False, cheat.player)
    finish_tables(cup)
    rule(organizer, cup, "reversal", reverses=ruling)
    assert cheat.player in next_round(cup, clock)


def test_a_voided_table_leaves_those_present_level_and_pays_the_absent_nothing(clock, organizer):
    sleeper, *_ = people = members(3)
    cup = start(tournament_of(people), clock)
    with pytest.raises(Refusal, match="no_result"):
        rule(organizer, cup, "void", match=Match.objects.get())
    play_round(cup, clock, asleep=[sleeper])
    rule(organizer, cup, "void", match=Match.objects.get())
    assert [row.points for row in standings(cup)] == [Fraction(3, 4), Fraction(3, 4), 0]


def test_a_voided_duplicate_table_scores_half_and_cannot_be_corrected(clock, organizer, client):
    cup = tournament_of(members(6), format="duplicate", table_size=2, round_count=1)
    play_to_the_end(cup, clock)
    match = Match.objects.get(number=1)
    with pytest.raises(Refusal, match="shared_deals"):
        rule(organizer, cup, "result", match=match, results=upside_down(match))
    rule(organizer, cup, "void", match=match)
    points = {row.entry.pk: row.points for row in standings(cup)}
    assert ([points[each.entry_id] for each in match.placings.all()], sum(points.values())) == (
        [1, 1],
        6,
    )
    assert (client.get(cup.get_absolute_url()).status_code, books_agree()) == (200, True)


def test_a_ruling_on_the_organizers_own_table_is_marked_for_everybody(clock, organizer, client):
    cup = start(tournament_of([organizer, *members(3)], table_size=2), clock)
    own = Match.objects.get(placings__player=organizer.player)
    rival = own.placings.exclude(player=organizer.player).get().entry
    stranger = cup.entries.exclude(placings__match=own).first()
    for entry in (rival, stranger):
        rule(organizer, cup, entry=entry, points=Decimal(-1))
    assert list(AuditEntry.objects.order_by("pk").values_list("is_own_table", flat=True)) == [
        True,
        False,
    ]
    assert client.get(cup.get_absolute_url()).text.count("own table") == 1


def test_a_ruling_that_moves_its_maker_is_marked_though_it_is_at_another_table(desk, organizer):
    anna, boris, clara = members(3)
    cup = decide_round(begin(seeded([anna, organizer, boris, clara], table_size=2, round_count=1)))
    hers = Match.objects.get(placings__player=organizer.player)
    elsewhere = [row for row in standings(cup) if not row.entry.placings.filter(match=hers)]
    winner, loser = (row.entry for row in elsewhere)

    def warned(entry, points):
        answers = {"sanction": "penalty", "points": points, "reason": "Why", "token": "t"}
        page = desk.get(reverse("admin:entry_ruling", args=[entry.pk]), answers)
        return "your own place or prize" in page.text

    assert (warned(loser, 1), warned(winner, 2)) == (False, True)
    made = [rule(organizer, cup, entry=each, points=Decimal(-2)) for each in (loser, winner)]
    assert [(fresh(each).is_own_table, each.is_own_result) for each in made] == [
        (False, False),
        (False, True),
    ]
    assert "own place or prize" in AuditEntry.objects.latest("pk").detail
    assert desk.get(cup.get_absolute_url()).text.count("own place or prize") == 1
    listed = desk.get(f"/api/v1/tournaments/{cup.pk}/rulings/").json()["results"]
    assert [each["own_result"] for each in listed] == [False, True]


def test_verify_finds_a_mark_that_no_ruling_gave(organizer):
    cup = decide_round(begin(seeded(members(4), table_size=2, round_count=2)))
    voided, other = Match.objects.filter(round__number=1)
    rule(organizer, cup, match=voided, kind=Ruling.Kind.VOID)
    faults = {"who is disqualified", "which tables are void"}

    def found():
        return {fault for fault in faults for each in verification.problems() if fault in each}

    assert found() == set()
    Match.objects.filter(pk=other.pk).update(is_ruled_void=True)
    cup.entries.update(is_disqualified=True)
    assert found() == faults


@pytest.mark.parametrize(
    ("format_", "meaning"), [("swiss", "count as level"), ("duplicate", "half a point for each")]
)
def test_voiding_is_asked_and_previewed_in_the_formats_own_terms(desk, format_, meaning):
    decide_round(begin(seeded(members(2), table_size=2, format=format_)))
    match = Match.objects.get(number=1)
    url = reverse("admin:match_void", args=[match.pk])
    for page in (desk.get(url), desk.get(url, {"reason": "Why", "token": "t"})):
        assert "Round 1, table 1: Void the table" in map(words, parse(page).select("h1"))
        assert meaning in page.text
    listed = desk.get(reverse("admin:tournament_rulings", args=[match.round.tournament_id]))
    assert "?round=" not in listed.text


def test_members_are_told_of_rulings_that_touch_them_and_text_stays_text(final, organizer, client):
    winner, loser = order(final)
    rule(organizer, final, "disqualification", entry=winner.entries.get(), reason="<b>100%s</b>")
    told = [notices.text_of(each) for each in loser.member.notices.filter(kind="ruling")]
    assert told == [
        "There is a ruling on another player in “Friday Cup”. Disqualification: <b>100%s</b>."
        " It put you in place 1. Your prize goes up by 200 chips."
    ]
    own = notices.text_of(winner.member.notices.get(kind="ruling"))
    assert own.startswith("A ruling in “Friday Cup” concerns you. Disqualification")
    assert "&lt;b&gt;100%s" in client.get(final.get_absolute_url()).text


def test_the_admin_previews_a_correction_and_makes_it_once(final, desk):
    winner, loser = order(final)
    url = reverse("admin:match_correct", args=[Match.objects.get().pk])
    form = {"way": "stacks", "stack-1": 470, "stack-2": 530, "reason": "Misread", "token": "k"}
    assert "Count again" in desk.get(url, form | {"stack-1": 500}).text
    as_it_stands = {"way": "places", "place-1": 1, "place-2": 2}
    assert "as it stands" in desk.get(url, form | as_it_stands).text
    seen = parse(desk.get(url, form)).select_one("[name=seen]")["value"]
    assert order(final) == [winner, loser]
    for _ in range(2):
        assert desk.post(url, form | {"seen": seen}).status_code == 302
    assert (order(final), Ruling.objects.count()) == ([loser, winner], 1)
    listed = desk.get(reverse("admin:tournament_rulings", args=[final.pk])).text
    assert f"1.\xa0{loser}, 2.\xa0{winner} — Misread" in listed


def test_a_member_cannot_rule(final, client):
    client.force_login(member("Eve"))
    url = reverse("admin:entry_ruling", args=[final.entries.first().pk])
    answer = client.post(
        url, {"sanction": "bonus", "points": 9, "reason": "Me", "token": "k", "seen": "x"}
    )
    assert (answer.status_code in (302, 403), Ruling.objects.count()) == (True, 0)


def test_correcting_an_absence_seats_the_player_again(clock, organizer):
    sleeper, *_ = people = members(3)
    cup = play_round(start(tournament_of(people), clock), clock, asleep=[sleeper])
    level = [{"place": 1, "absent": False, "chips": 0}] * 3
    ruling = rule(organizer, cup, "result", match=Match.objects.get(), results=level)
    assert not sleeper.player.entries.get().is_away
    rule(organizer, cup, "reversal", reverses=ruling)
    assert sleeper.player not in next_round(cup, clock)


def test_correcting_a_tie_calls_off_its_shootout(clock, organizer):
    cup = start(tournament_of(members(2), format="knockout", table_size=2), clock)
    close_now(open_tables(cup)[0].pk)
    progress.advance(cup.pk)
    match = Match.objects.get(is_shootout=False)
    results = [{"place": place, "absent": False, "chips": 0} for place in (2, 1)]
    rule(organizer, cup, "result", match=match, results=results)
    progress.advance(cup.pk)
    assert (fresh(cup).status, order(cup)[0]) == ("finished", match.placings.get(chair=1).player)
    assert books_agree()


def test_a_round_drawn_again_after_a_correction_seats_the_new_winner(semifinals, organizer, clock):
    cup, match = semifinals
    winner, loser = (each.player for each in match.placings.all())
    next_round(cup, clock)
    rule(organizer, cup, "result", match=match, results=upside_down(match))
    seating.redraw(cup.rounds.get(number=2), "The wrong finalist", organizer)
    finalists = next_round(cup, clock)
    assert (loser in finalists, winner in finalists) == (True, False)


def test_a_round_drawn_again_forgets_who_was_absent_from_it(clock, organizer):
    cup = start(tournament_of(members(4), table_size=2), clock)
    table = open_tables(cup)[0]
    sleeper = table.seats.first().player
    play_out(table, clock, asleep=[sleeper.member])
    progress.advance(cup.pk)
    seating.redraw(cup.rounds.get(), "The Wi-Fi failed", organizer)
    assert sleeper in next_round(cup, clock)


def test_a_preview_says_that_an_account_is_closed(final, desk):
    winner, loser = order(final)
    path = reverse("admin:entry_ruling", args=[final.entries.get(player=winner).pk])
    asked = {"sanction": "disqualification", "reason": "Why", "token": "t"}
    assert "account is closed" not in desk.get(path, asked).text
    closure.close(loser.member)
    assert f"{fresh(loser)}: this account is closed" in desk.get(path, asked).text


def test_a_voided_table_says_so_wherever_it_is_shown(final, desk, organizer):
    match = Match.objects.get()
    voiding = rule(organizer, final, "void", match=match)
    assert "Voided" in map(words, parse(desk.get(final.get_absolute_url())).select(".badge"))
    assert (
        "Void the table" not in desk.get(reverse("admin:tournament_rulings", args=[final.pk])).text
    )
    assert details(match.table)["links"]["rulings"] == f"{final.get_absolute_url()}#rulings"
    rule(organizer, final, "reversal", reverses=voiding)
    assert "rulings" not in details(match.table)["links"]


def test_a_bracket_marks_the_chair_of_a_disqualified_player(clock, client, organizer):
    cup = start(tournament_of(members(4), format="knockout", table_size=2), clock)
    finish_tables(cup)
    finalist = cup.entries.get(player=order(cup)[0])
    rule(organizer, cup, "disqualification", entry=finalist)
    chairs = parse(client.get(cup.get_absolute_url())).select(".bracket-table .wraps")
    assert f"{finalist.player} disqualified" in map(words, chairs)


def placed(*order, chips=0):
    return [{"place": place, "absent": False, "chips": chips} for place in order]


@pytest.fixture
def heads_up(clock):
    """A knockout of two, in which Anna is the higher seed."""
    return start(seeded(members(2), format="knockout", table_size=2, arrival_seconds=0), clock)


def test_a_shootout_that_was_called_off_decides_nothing(heads_up, organizer, clock):
    cup = decide_round(heads_up, nets={})
    [shootout], match = open_tables(cup), Match.objects.get(is_shootout=False)
    shootout.seats.filter(player__name="Борис").update(tricks=1)  # ahead, when it is stopped
    ruling = unsaved(organizer, cup, "result", match=match, results=placed(2, 1))
    assert "shoot-out is called off" in services.preview_ruling(ruling).settled[0]
    services.make_ruling(ruling)
    progress.advance(cup.pk)

    reversal = Ruling(tournament=cup, kind="reversal", reverses=ruling, organizer=organizer)
    reversal.reason = "It was a tie after all"
    assert "higher seed goes on" in services.preview_ruling(reversal).settled[0]
    services.make_ruling(reversal)
    assert (order(cup)[0].name, fresh(shootout).closed_at is not None) == ("Anna", True)
    assert not [each for each in checks.problems() if each.startswith("tournament")]


def test_the_preview_says_that_a_tie_made_by_a_ruling_goes_to_the_seed(heads_up, organizer):
    cup = decide_round(heads_up, nets={"Борис": 10})
    ruling = unsaved(organizer, cup, "result", match=Match.objects.get(), results=placed(1, 1))
    assert "higher seed goes on" in services.preview_ruling(ruling).settled[0]
    services.make_ruling(ruling)
    assert order(cup)[0].name == "Anna"


def test_a_correction_that_keeps_a_tie_keeps_its_walkover(heads_up, organizer):
    registration.retire(heads_up.pk, heads_up.entries.get(player__name="Anna").player)
    cup = decide_round(heads_up, nets={})
    match = Match.objects.get(is_shootout=False)
    assert order(cup)[0].name == "Борис"
    rule(organizer, cup, "result", match=match, results=placed(1, 1, chips=-5))
    assert order(cup)[0].name == "Борис"


def test_a_second_final_that_is_ruled_needless_is_not_drawn_again(clock, organizer):
    cup = start(seeded(members(2), format="double-knockout", table_size=2), clock)
    end_the_break(decide_round(cup))
    end_the_break(decide_round(cup, nets={"Борис": 10}))
    final = Match.objects.get(round__number=2)
    rule(organizer, cup, "result", match=final, results=upside_down(final))
    seating.redraw(cup.rounds.get(number=3), "Not needed", organizer)
    progress.advance(cup.pk)
    assert (fresh(cup).status, cup.rounds.count(), cup.rounds_planned) == ("finished", 2, 2)


def test_a_round_drawn_again_forgets_an_absence_that_was_ruled(clock, organizer):
    cup = start(tournament_of(members(4), table_size=2), clock)
    decide(table := open_tables(cup)[0])
    progress.advance(cup.pk)
    results = [*placed(1), {"place": 2, "absent": True, "chips": 0}]
    rule(organizer, cup, "result", match=table.match, results=results)
    assert len(cup.away()) == 1
    seating.redraw(cup.rounds.get(), "The Wi-Fi failed", organizer)
    assert not cup.away()


@pytest.mark.parametrize(
    ("format_rules", "worth"),
    [("swiss", "Winning a table is worth 1"), ("duplicate", "Each deal is")],
)
def test_the_penalty_form_says_what_a_point_is_worth(desk, format_rules, worth):
    entry = tournament_of(members(1), format=format_rules).entries.get()
    assert worth in desk.get(reverse("admin:entry_ruling", args=[entry.pk])).text


def test_penalties_and_voids_in_duplicate_leave_the_books_and_ratings_right(clock, organizer):
    cup = tournament_of(members(6), format="duplicate", table_size=2, round_count=1)
    play_to_the_end(cup, clock)
    as_played, rated = order(cup), dict(Rating.objects.values_list("player", "mu"))
    made = [rule(organizer, cup, entry=as_played[0].entries.get(), points=Decimal(-3))]
    assert order(cup)[-1] == as_played[0]
    for match in Match.objects.all():
        made.append(rule(organizer, cup, "void", match=match))
        assert not Rating.objects.filter(player__placings__match=match).exists()
        assert books_agree()
    for ruling in made:
        rule(organizer, cup, "reversal", reverses=ruling)
    assert (order(cup), books_agree()) == (as_played, True)
    assert dict(Rating.objects.values_list("player", "mu")) == rated


def test_an_account_in_a_bracket_closes_only_after_the_finish(semifinals, organizer, clock, client):
    cup, _ = semifinals
    next_round(cup, clock)
    with pytest.raises(Refusal):
        closure.close(order(cup)[-1].member)  # knocked out, and still a reserve
    finish_tables(cup)
    winner, second, *_ = order(cup)
    closure.close(second.member)
    rule(organizer, cup, "disqualification", entry=winner.entries.get())
    assert (order(cup)[0], second.entries.get().prize, books_agree()) == (second, 200, True)
    page = client.get(cup.get_absolute_url()).text
    assert (second.name in page, fresh(second).name in page) == (False, True)


def test_ratings_are_replayed_before_a_ruling_takes_the_lock(final, organizer, monkeypatch):
    depths, replayed_from = [], update.replayed_from

    def noting(*arguments):
        depths.append(len(connection.atomic_blocks))
        return replayed_from(*arguments)

    monkeypatch.setattr(update, "replayed_from", noting)
    rule(organizer, final, "void", match=Match.objects.get())
    assert (depths, books_agree()) == ([len(connection.atomic_blocks)], True)


def test_a_finish_while_a_ruling_is_worked_out_is_replayed_too(
    final, organizer, clock, monkeypatch
):
    later = start(tournament_of([each.member for each in order(final)], round_count=1), clock)
    locked = services.locked
    monkeypatch.setattr(services, "locked", lambda pk: finish_tables(later) or locked(pk))
    rule(organizer, final, "void", match=Match.objects.get(round__tournament=final))
    assert ([each.tables for each in Rating.objects.all()], books_agree()) == ([1, 1], True)
