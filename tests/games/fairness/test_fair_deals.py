import io
import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from core.errors import Refusal
from games.engine import attendance, moves
from games.engine.table_view import frame_for, views_of
from games.fairness import verification
from games.fairness.contributions import contribute
from games.house_bots import house_bots
from games.lifecycle import casual, practice
from games.lifecycle.opening import open_table
from games.models import Commitment, Contribution, Hand, Table
from gorbclub.ops import verification as checks
from tests.support.club import (
    casual_table,
    command,
    fresh,
    look,
    member,
    members,
    play_hand,
    public_view,
    wait_for_deadline,
)

pytestmark = pytest.mark.django_db

MINE, YOURS = "a1" * 32, "0b" * 32


@pytest.fixture
def people():
    return members(3)


@pytest.fixture
def table(people, clock):
    """Nothing is dealt yet, and the third member is not seated."""
    return casual_table(people[:2], deal_series="")


def published(table):
    return public_view(look(table))["next_deal"]["commitment"]


def deal(table, clock):
    wait_for_deadline(table, clock)
    return look(table).hand


def test_each_deck_follows_from_the_hash_shown_before_it_and_from_what_was_sent(
    table, people, clock
):
    seen = []
    for sent in ([MINE, YOURS], [], [MINE]):
        seen.append(published(table))
        for person, randomness in zip(people, sent, strict=False):
            contribute(table.pk, person.player_id, seen[-1], randomness)
        hand = deal(table, clock)
        proof = hand.proof()
        assert (proof.commitment, proof.deal) == (seen[-1], 1)
        assert sorted(proof.contributions) == sorted(sent)
        assert proof.flaw(look(table).state.deal.deck) is None
        play_hand(table)
    assert len(set(seen)) == 3
    assert list(verification.problems()) == []


def test_no_view_gives_a_secret_or_anybodys_randomness(table, people, clock):
    contribute(table.pk, people[0].player_id, published(table), MINE)
    hand = deal(table, clock)
    secrets = [MINE, hand.seed, hand.commitment.mix]
    secrets += Commitment.objects.values_list("secret", flat=True)
    for viewer in (None, *(person.player_id for person in people)):
        frame = frame_for(views_of(look(table)), viewer)
        assert published(table) in frame
        assert [secret for secret in secrets if secret in frame] == []


def test_randomness_costs_no_version_and_spoils_no_move(table, people, clock):
    deal(table, clock)
    while not (live := look(table)).to_move:  # a gorb
        deal(table, clock)
    contribute(table.pk, people[0].player_id, published(table), MINE)
    assert (fresh(table).version, table.due_at) == (live.table.version, live.table.due_at)
    assert moves.make_move(table.pk, live.to_move.player_id, command(live)) == table.version + 1


def test_the_first_randomness_stands_and_a_repeat_is_harmless_even_after_the_deal(
    table, people, clock
):
    anna, boris, commitment = people[0].player_id, people[1].player_id, published(table)
    contribute(table.pk, anna, commitment, MINE)
    with pytest.raises(Refusal, match="already_contributed"):
        contribute(table.pk, anna, commitment, YOURS)
    hand = deal(table, clock)
    contribute(table.pk, anna, commitment, MINE)
    with pytest.raises(Refusal, match="not_collecting"):
        contribute(table.pk, boris, commitment, YOURS)
    assert hand.proof().contributions == (MINE,)


def test_only_a_seated_player_contributes_and_only_to_their_own_table(table, people):
    other = casual_table(people[2:], deal_series="")
    for stranger in (None, people[2].player_id):
        with pytest.raises(Refusal, match="not_seated"):
            contribute(table.pk, stranger, published(table), MINE)
    for commitment in (published(other), "0" * 64):
        with pytest.raises(Refusal, match="not_collecting"):
            contribute(table.pk, people[0].player_id, commitment, MINE)
    assert not Contribution.objects.exists()


@pytest.mark.parametrize(
    "odd", [None, 7, [MINE], "", MINE[2:], MINE.upper(), f"{MINE}\n", "я" * 64]
)
def test_values_have_one_spelling(table, people, odd):
    for values in ((published(table), odd), (odd, MINE)):
        with pytest.raises(Refusal, match="invalid"):
            contribute(table.pk, people[0].player_id, *values)


def test_a_closed_table_promises_no_deal(table, people):
    for person in people[:2]:
        casual.leave(table.pk, person.player_id)
    assert public_view(look(table))["next_deal"] is None


def test_the_last_to_arrive_has_time_to_answer_even_with_no_pause(people, clock):
    players = [people[0].player, *house_bots("greedy", 1)]
    table = open_table(Table(ante=10, hand_pause_ms=0), players, 500)
    attendance.mark_arrived(table.pk, players[0].pk)
    assert fresh(table).due_at == timezone.now() + timedelta(seconds=1)


def test_practice_deals_on_its_players_randomness_or_shortly_without(clock):
    anna, now = member("Anna").player, timezone.now()
    table = practice.start(anna)
    assert fresh(table).due_at == now + timedelta(seconds=5)
    attendance.mark_arrived(table.pk, anna.pk)
    assert fresh(table).due_at == now + timedelta(seconds=1)
    contribute(table.pk, anna.pk, published(table), MINE)
    assert fresh(table).due_at == now
    assert deal(table, clock).proof().contributions == (MINE,)


def test_the_export_passes_the_offline_check_and_holds_no_secret_of_a_live_hand(
    table, people, clock, tmp_path
):
    contribute(table.pk, people[0].player_id, commitment := published(table), MINE)
    deal(table, clock)
    play_hand(table)
    with (tmp_path / "hands").open("w") as file:
        call_command("export_hands", stdout=file)
    assert fresh(table).commitment.secret not in (tmp_path / "hands").read_text()
    call_command("check_deals", tmp_path / "hands", stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue()) == {
        "line": 1,
        "status": "verified",
        "commitment": commitment,
        "deal": 1,
        "contributions": 1,
    }


@pytest.mark.parametrize(
    ("model", "change", "said"),
    [
        (Hand, {"seed": YOURS}, "deck does not follow"),
        (Hand, {"commitment": None}, "no commitment"),
        (Commitment, {"secret": YOURS}, "does not match the commitment"),
        (Commitment, {"secret": "not hex"}, "cannot be read"),
        (Commitment, {"deals": 2}, "not its table's"),
        (Contribution, {"randomness": YOURS}, "contributions are not those"),
    ],
)
def test_verify_notices_a_changed_proof(table, people, clock, model, change, said):
    contribute(table.pk, people[0].player_id, published(table), MINE)
    deal(table, clock)
    model.objects.update(**change)
    assert said in "".join(checks.problems())


def test_verify_notices_a_seed_that_was_dealt_twice(table, clock):
    first = deal(table, clock)
    play_hand(table)
    Table.objects.update(commitment=first.commitment)
    deal(table, clock)
    assert list(verification.problems()) == [
        f"commitment {first.commitment_id} was for one hand, and dealt 2"
    ]
