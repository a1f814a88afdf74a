import io
import json

import pytest
from django.core.management import call_command

from chat import messages, rooms
from core.errors import Refusal
from games import chance
from games.chat_room import TableRoomPolicy
from games.engine import deadlines
from games.engine.table_view import frame_for, views_of
from games.fairness.contributions import contribute
from games.models import Hand, Seat
from games.rules.hand import MAX_PLAYERS
from games.rules.proof import MAX_DEALS, hashed
from gorbclub.ops import verification
from gorbclub.web.profiles.results import statistics_of
from tests.support.club import (
    fresh,
    look,
    member,
    members,
    open_tables,
    play,
    play_out,
    play_round,
    play_to_the_end,
    public_view,
    start,
    tournament_of,
    wait_for_deadline,
)
from tournaments import organizer_actions
from tournaments.chat_room import TournamentRoomPolicy
from tournaments.entries import registration
from tournaments.models import Placing, Tournament
from tournaments.results.standings import standings
from tournaments.rounds import progress

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return members(4)


@pytest.fixture
def cup(people, clock):
    """Three tables of three, with the first deal dealt."""
    with chance.seeded(1):
        cup = start(tournament_of(people, format="duplicate", table_size=3, round_count=1), clock)
    return play_round(cup, clock)


def exported():
    out = io.StringIO()
    call_command("export_hands", stdout=out)
    return out.getvalue().splitlines()


def test_every_table_plays_the_same_deals_from_the_same_bank_and_stacks(cup, clock):
    play_to_the_end(cup, clock)
    deals = {(hand.number, hand.record().deal, hand.dealt_at) for hand in Hand.objects.all()}
    assert (Hand.objects.count(), len(deals)) == (9, 3)
    assert {(deal.carried, deal.stacks) for _, deal, _ in deals} == {(0, (500, 500, 500))}
    assert len({deal.deck for _, deal, _ in deals}) == 3
    assert all(sum(each.deals) == each.chips for each in Placing.objects.all())
    assert (fresh(cup).status, list(verification.problems())) == ("finished", [])


def test_the_bots_that_fill_chairs_are_not_ranked_and_win_nothing(cup, clock):
    play_to_the_end(cup, clock)
    assert Seat.objects.filter(player__kind="bot").count() == 5
    assert [row.entry.player.is_house_bot for row in standings(fresh(cup))] == [False] * 4
    assert sum(row.entry.prize for row in standings(cup)) == 400


def test_a_bot_that_has_entered_does_not_also_fill_a_chair(clock):
    cup = tournament_of([], format="duplicate")
    registration.set_bots(cup.pk, "greedy", 5)
    start(cup, clock)
    assert len(set(Seat.objects.values_list("player"))) == Seat.objects.count() == 12


def test_no_table_goes_on_until_the_slowest_has_finished(cup, clock):
    *quick, slow = tables = open_tables(cup)
    for table in quick:
        play_out(table, clock)
    progress.advance(cup.pk)
    deadlines.restart_clock(quick[0].pk)
    assert [look(table).hand.number for table in tables] == [1, 1, 1]
    play_out(slow, clock)
    progress.advance(cup.pk)
    assert [look(table).hand.number for table in tables] == [2, 2, 2]


def test_a_deal_is_shown_nowhere_until_every_table_has_finished_it(cup, clock, desk):
    *quick, slow = open_tables(cup)
    for table in quick:
        play_out(table, clock)
    doors = [f"{quick[0].get_absolute_url()}hands/1/{door}" for door in ("", "record/")]
    assert [desk.get(door).status_code for door in doors] == [404, 404]
    assert (exported(), statistics_of(look(quick[0]).seats[0].player).hands) == ([], 0)
    for query in ({}, *({"posting__reason__exact": each} for each in ("ante", "penalty"))):
        ledger = desk.get("/admin/banks/transfer/", query).context["cl"].result_list
        assert not {each.posting.reason for each in ledger} & {"ante", "payout", "penalty"}
    secrets = [look(slow).hand.seed, look(slow).hand.proof().server_seed, slow.commitment.secret]
    for path in (f"/api/v1/tournaments/{cup.pk}/standings/", cup.get_absolute_url()):
        assert not any(secret in desk.get(path).text for secret in secrets)

    play_out(slow, clock)
    progress.advance(cup.pk)
    assert [desk.get(door).status_code for door in doors] == [200, 200]
    assert len(exported()) == 3


def test_a_spectator_is_sent_the_same_table_from_the_first_card_to_the_last(cup, clock):
    table, other, _ = open_tables(cup)
    rival = look(other).people[0].player_id
    seen = set()
    while not (live := look(table)).table.is_held:
        for viewer in (None, rival):
            view = json.loads(frame_for(views_of(live), viewer))
            seen.add(json.dumps(view | {"version": None}))
        own = json.loads(frame_for(views_of(live), live.people[0].player_id))
        assert own["table"]["hand"]["trump"]
        play(table) if live.to_move else wait_for_deadline(table, clock)
    [only] = map(json.loads, seen)
    assert (only["table"]["status"], only["table"]["hand"], only["you"]) == ("veiled", None, None)


def test_a_deal_cut_short_by_a_cancellation_stays_hidden(cup, clock, organizer):
    quick, *_ = open_tables(cup)
    play_out(quick, clock)
    organizer_actions.cancel(cup.pk, "No power", organizer)
    assert json.loads(frame_for(views_of(look(quick)), None))["table"]["hand"] is None
    assert (exported(), list(verification.problems())) == ([], [])


def test_during_play_the_tournaments_chat_is_closed_and_a_tables_is_for_its_players(cup, clock):
    table, watcher = open_tables(cup)[0], member("Watcher").player_id
    messages.say(TableRoomPolicy(), table.pk, look(table).people[0].player_id, "a", "What an ace!")
    for host, subject in ((TournamentRoomPolicy(), cup.pk), (TableRoomPolicy(), table.pk)):
        with pytest.raises(Refusal, match="chat_closed"):
            messages.say(host, subject, watcher, "b", "Lead hearts")
    assert rooms.heard_by(rooms.transcript(TableRoomPolicy(), table.pk), watcher) == []
    play_to_the_end(cup, clock)
    messages.say(TournamentRoomPolicy(), cup.pk, watcher, "c", "Well played")
    assert len(rooms.heard_by(rooms.transcript(TableRoomPolicy(), table.pk), watcher)) == 1


def test_verify_notices_a_changed_result_of_one_deal(cup, clock):
    play_to_the_end(cup, clock)
    Placing.objects.filter(pk=Placing.objects.first().pk).update(deals=[900, 0, 0])
    assert any("differs from its table's" in each for each in verification.problems())


def test_randomness_is_collected_once_for_all_tables_and_no_deal_gives_away_the_next(people, clock):
    cup = start(tournament_of(people, format="duplicate", table_size=3, round_count=1), clock)
    seats = list(Seat.objects.filter(player__kind="member"))
    [commitment] = {public_view(look(t))["next_deal"]["commitment"] for t in open_tables(cup)}
    *sent, late = [f"{seat.pk:064x}" for seat in seats]
    for seat, randomness in zip(seats, sent, strict=False):
        contribute(seat.table_id, seat.player_id, commitment, randomness)
    play_round(cup, clock)
    spectators = json.loads(frame_for(views_of(look(seats[0].table)), None))["table"]["next_deal"]
    assert spectators == {
        "commitment": commitment,
        "whole_round": True,
        "collecting": False,
        "restored_at": None,
    }
    with pytest.raises(Refusal, match="not_collecting"):
        contribute(seats[-1].table_id, seats[-1].player_id, commitment, late)

    play_round(cup, clock)
    after_one_deal = "".join(exported())
    play_to_the_end(cup, clock)
    hands = list(Hand.objects.order_by("number"))
    proofs = list(dict.fromkeys(hand.proof() for hand in hands))
    assert [(p.commitment, p.deal, sorted(p.contributions)) for p in proofs] == [
        (commitment, deal, sorted(sent)) for deal in (1, 2, 3)
    ]
    assert {hand.proof().flaw(hand.record().deal.deck) for hand in hands} == {None}
    assert [proof.server_seed in after_one_deal for proof in proofs] == [True, False, False]
    # Hashing leads from a seed only to those already shown.
    assert hashed(proofs[2].server_seed, 1) == proofs[1].server_seed
    assert hands[0].commitment.secret not in "".join(exported())


def test_a_rounds_commitment_covers_the_longest_round():
    limits = [each.limit_value for each in Tournament._meta.get_field("rotations").validators[:2]]
    assert max(limits) * MAX_PLAYERS <= MAX_DEALS
