"""A finished hand with every card open: its steps, and the proof of its deal."""

from itertools import accumulate

from games.engine.table_view import Json, hand_view, label_of
from games.models import Contribution, Hand, Mover, Seat
from games.rules.cards import DECK
from games.rules.hand import HandState
from games.rules.sight import public_sight


def replay_of(hand: Hand, viewer_id: int | None) -> Json:
    """Return the hand's state after each move. `hand` must come from `Hand.objects.shown()`.

    There is one chair for each player dealt in, numbered as in the hand record.
    """
    seats = Seat.objects.select_related("player").in_bulk(hand.seat_ids)
    players = [seats[seat_id].player for seat_id in hand.seat_ids]
    player_ids = [player.pk for player in players]
    record = hand.record()
    states = accumulate(record.actions, HandState.after, initial=HandState.begin(record.deal))
    by_clock = [False, *(move.mover == Mover.CLOCK for move in hand.moves)]
    return {
        "number": hand.number,
        "kind": hand.table.kind,
        "resets_stacks": bool(hand.table.reset_stack),
        "ante": hand.ante,
        "rules": record.deal.rules.to_json(),
        "your_seat": player_ids.index(viewer_id) if viewer_id in player_ids else None,
        "seats": [
            {"chair": chair, "name": player.name, "player_id": player.pk, **label_of(player)}
            for chair, player in enumerate(players)
        ],
        "steps": [_step(*each) for each in zip(states, by_clock, strict=True)],
    }


def public_step(state: HandState) -> Json:
    """Return what everybody at the table could see of a position."""
    return {
        "hand": hand_view(public_sight(state), list(range(state.deal.players))),
        "bank": state.bank,
        "stacks": state.stacks,
    }


def _step(state: HandState, by_clock: bool) -> Json:
    return public_step(state) | {
        "cards": [[str(card) for card in sorted(held, key=DECK.index)] for held in state.cards],
        "by_clock": by_clock,
    }


def deal_proof_of(hand: Hand, viewer_id: int | None) -> Json:
    """Return what a browser needs to check the deal itself. The server gives no verdict.

    `hand` must come from `Hand.objects.shown()`.
    """
    proof, seats = hand.proof(), Seat.objects.in_bulk(hand.seat_ids)
    sent = Contribution.objects.filter(commitment=hand.commitment_id or "").select_related("player")
    senders = [(each.player.current, each.randomness) for each in sent]
    return {
        "table": hand.table.code,
        "number": hand.number,
        "restored_at": hand.restored_at,
        "deck": [str(card) for card in hand.record().deal.deck],
        "dealer": hand.dealer,
        "chairs": [seats[seat_id].chair for seat_id in hand.seat_ids],
        "proof": proof and proof.to_json(),
        "senders": [
            {"name": player.labelled_name, "randomness": value} for player, value in senders
        ],
        "own": next((value for player, value in senders if player.pk == viewer_id), None),
    }
