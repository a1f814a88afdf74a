"""The view of a table that players and spectators are sent, as JSON.

Every field is listed here, and cards come only from `games.rules.sight`, so nothing hidden is sent
by accident. A new field also belongs in `games.api.serializers`.
"""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import F, Sum

from accounts.models import Player
from core.sockets.layer import Message
from core.sockets.messages import encode
from games.engine import clocks
from games.engine.live import EncodedView, LiveTable
from games.house_rules import rules_of
from games.models import Seat, Table
from games.rules.cards import Action, Call, Card, Rank, Suit
from games.rules.hand import MIN_PLAYERS, Play, best_play
from games.rules.sight import PublicSight, public_sight, seat_sight

Json = dict[str, Any]
Actions = tuple[Action, ...]

# Red and black alternate, so that neighbouring suits in a hand are easy to tell apart.
_SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_DISPLAY_ORDER = (*Call, *(Card(rank, suit) for suit in _SUIT_ORDER for rank in Rank))
_DISPLAY_INDEX = {action: place for place, action in enumerate(_DISPLAY_ORDER)}
_NAME = {action: str(action) for action in _DISPLAY_ORDER}

_MOVE_COLUMNS = {"version", "turn_version", "turn_started_at", "due_at", "awaits_expert", "log"}
"""The columns that an ordinary move changes. Nothing in `EncodedView` depends on them."""


def views_of(live: LiveTable) -> Message:
    """Build a table's push: the public part, encoded once, and each seated player's own part."""
    table, sight = live.table, _sight(live)
    cached = live.encoded_view
    if not (cached and cached.balances == live.balances and live.unsaved.columns <= _MOVE_COLUMNS):
        cached = live.encoded_view = EncodedView(
            live.balances.copy(), encode(_setting(live, sight))[:-1], {}
        )
    # Join the two JSON objects as text. `setting` lacks its closing brace.
    public = f"{cached.setting},{encode(_play(live, sight))[1:]}"
    private = {}
    for seat in live.seated:
        held, part = _held(live, seat, sight), cached.own_parts.get(seat.id)
        if part is None or part[0] != held:
            part = cached.own_parts[seat.id] = held, encode(_own(live, seat, *held))
        private[str(seat.player_id)] = part[1]
    views = {
        "code": table.code,
        "version": table.version,
        "is_closed": table.closed_at is not None,
        "public": public,
        "private": private,
    }
    if live.is_veiled:
        views["public"], views["unveiled"] = encode(_veiled_view(live)), public
    return views


def view_for(live: LiveTable, player_id: int | None) -> Json:
    """Build the view for one viewer, without building any other player's part."""
    sight = _sight(live)
    seat = next((seat for seat in live.seated if seat.player_id == player_id), None)
    you = _own(live, seat, *_held(live, seat, sight)) if seat else None
    table = _veiled_view(live) if live.is_veiled and not you else _public_view(live, sight)
    return {"version": live.table.version, "table": table, "you": you}


def frame_for(views: Message, player_id: int | None) -> str:
    """Return the text to send to one viewer's socket, from the result of `views_of`."""
    if you := views["private"].get(str(player_id)):
        return _frame(views["version"], views.get("unveiled") or views["public"], you)
    return _spectators_frame(views["version"], views["public"], "null")


def _frame(version: int, table: str, you: str) -> str:
    return f'{{"type":"view","version":{version},"table":{table},"you":{you}}}'


_spectators_frame = lru_cache(maxsize=1)(_frame)


def _veiled_view(live: LiveTable) -> Json:
    """Show the table as if undealt, to spectators of a deal that other tables have yet to finish.

    Even who is winning is hidden, since that would say which chair has the good cards.
    """
    stack = live.table.reset_stack or 0
    seats = [
        Seat(
            pk=seat.pk,
            chair=seat.chair,
            player=seat.player,
            stack_id=seat.stack_id,
            left_at=seat.left_at,
            set_aside=seat.set_aside,
            time_bank_ms=0,
            has_arrived=True,
            is_substitute=seat.is_substitute,
        )
        for seat in live.seated
    ]
    balances = {live.table.bank_id: 0} | {seat.stack_id: stack for seat in seats}
    return _public_view(LiveTable(live.table, seats, None, None, balances, live.now), None) | {
        "status": "closed" if live.table.closed_at else "veiled",
        "hand_number": live.hand_number,
        "hands_planned": live.hands_planned,
        "next_deal": _next_deal(live),
        "waits_for_tables": False,
        "next_in_ms": None,
        "next": None,
        "deserted_for_ms": None,
    }


def _sight(live: LiveTable) -> PublicSight | None:
    return public_sight(live.state) if live.state and not live.table.idle_since else None


def _public_view(live: LiveTable, sight: PublicSight | None) -> Json:
    return _setting(live, sight) | _play(live, sight)


def _play(live: LiveTable, sight: PublicSight | None) -> Json:
    """The part of the view that every move changes: the hand and the clocks."""
    table, to_move = live.table, live.to_move
    is_short = table.idle_since and len(live.able_to_play) < MIN_PLAYERS
    is_stopped = table.deserted_at or table.paused_at
    counting_down = table.due_at and not (to_move or is_short or is_stopped)
    return {
        "hand": hand_view(sight, [seat.chair for seat in live.dealt_in]) if sight else None,
        "clock": clocks.time_left(live)._asdict() if to_move else None,
        "next_in_ms": _until(live, table.due_at) if counting_down else None,
        "next": _next(live) if counting_down else None,
        "deserted_for_ms": _until(live, table.due_at) if table.deserted_at else None,
    }


def _setting(live: LiveTable, sight: PublicSight | None) -> Json:
    """The part of the view that an ordinary move leaves alone: settings, seats and chips."""
    table = live.table
    rematch = table.rematch if table.rematch_id else None
    return {
        "status": "closed" if table.closed_at else "playing" if sight else "waiting",
        "kind": table.kind,
        "for_fun": table.is_for_fun,
        "host_id": host.player_id if (host := live.host) else None,
        "buy_in": table.buy_in,
        "share": live.share if table.is_casual else 0,
        "results": _results(table) if table.is_casual and table.closed_at else None,
        "rematch": rematch.code if rematch else None,
        "rematch_open": bool(rematch and not rematch.closed_at),
        "chairs": table.chairs,
        "ante": table.ante,
        "rules": rules_of(table).to_json(),
        "bank": live.bank,
        "hand_number": live.hand_number,
        "hands_planned": live.hands_planned,
        "extra_hands": table.extra_hands,
        "turn_seconds": table.turn_seconds,
        "trick_pause_ms": table.trick_pause_ms,
        "speed": table.speed or None,
        "seats": [_seat(live, seat) for seat in live.seated],
        "paused": bool(table.paused_at),
        "cut_short": table.is_cut_short,
        "void": table.is_void,
        "called_off": bool(live.hand and live.hand.is_called_off),
        "announcement": table.announcement,
        "announcement_number": table.announcement_number,
        "added_minutes": table.added_minutes,
        "awaited": [seat.chair for seat in live.awaited],
        "not_ready": [seat.chair for seat in live.not_ready] if live.is_showing_result else None,
        "waits_for_tables": table.is_held,
        "shown_up_to": table.shown_up_to,
        "hurried": table.is_hurried,
        "resets_stacks": bool(table.reset_stack),
        "next_deal": _next_deal(live),
    }


def _next_deal(live: LiveTable) -> Json | None:
    """The server's commitment for hand `hand_number + 1`, should that be dealt."""
    table = live.table
    if table.closed_at or not table.commitment_id:
        return None
    return {
        "commitment": table.commitment_id,
        "whole_round": table.keeps_in_step,
        "collecting": not (table.keeps_in_step and live.hand_number > table.hands_before_restore),
        "restored_at": table.restored_at,
    }


def hand_view(sight: PublicSight, chairs: list[int]) -> Json:
    """Show a hand, with the rules' seat numbers turned into the table's chairs."""

    def chair(seat: int | None) -> int | None:
        return None if seat is None else chairs[seat]

    def plays(trick: tuple[Play, ...]) -> list[Json]:
        return [{"chair": chairs[seat], "card": _NAME[card]} for seat, card in trick]

    last, outcome = sight.taken[-1] if sight.taken else None, sight.outcome
    return {
        "phase": sight.phase,
        "dealer": chairs[sight.dealer],
        "turn": chair(sight.turn),
        "turned": [_NAME[card] for card in sight.turned],
        "trump": sight.trump,
        "changer": chair(sight.changer),
        "to_ask": [chairs[seat] for seat in sight.to_ask],
        "kept": [chairs[seat] for seat in sight.kept],
        "stakes": sight.stakes,
        "carried": sight.carried,
        "players": [
            {"chair": chairs[seat], "cards_held": held, "tricks": sight.tricks[seat]}
            for seat, held in enumerate(sight.held)
        ],
        "trick": plays(sight.trick),
        "best": chairs[best_play(sight.trick, sight.trump).seat] if sight.trick else None,
        # The rules let the last trick be looked at again, and no earlier one.
        "last_trick": last and {"plays": plays(last.plays), "taker": chairs[last.taker]},
        "result": outcome
        and {
            "winner": chair(outcome.winner),
            "by": outcome.by,
            "shown": [str(card) for card in sight.shown],
            "payout": outcome.settlement.payout,
            "penalty": outcome.settlement.penalty,
            "carried": outcome.settlement.carried,
        },
    }


def _seat(live: LiveTable, seat: Seat) -> Json:
    stack = live.stack_of(seat) if seat.final_stack is None else seat.final_stack
    reset_stack = live.table.reset_stack
    return {
        "chair": seat.chair,
        "name": seat.player.name,
        "player_id": seat.player_id,
        "dealt_in": live.number_of(seat) is not None,
        **label_of(seat.player),
        "backer_id": seat.backer_id,
        "stack": stack,
        "net": seat.set_aside + stack - reset_stack if reset_stack else None,
        "tricks": seat.tricks,
        "time_bank_ms": seat.time_bank_ms,
        "timeouts": seat.timeouts_in_a_row,
        "away": seat.is_away,
        "place": seat.place,
        "absent": bool(seat.place) and seat.was_absent,
        "replaced": seat.replaced_by_id is not None,
        "substitute": seat.is_substitute,
        "sitting_out": bool(seat.sat_out_at),
        "leaving": seat.is_leaving,
    }


def _results(table: Table) -> list[Json]:
    """Total each player's stays at a casual table, with the biggest winner first."""
    totals = table.seats.values("player_id", "backer_id", name=F("player__name")).annotate(
        bought_in=Sum("bought"), stack=Sum("final_stack")
    )
    rows = totals.order_by(F("bought_in") - F("stack"), "player_id")
    players = Player.objects.in_bulk([row["player_id"] for row in rows])
    return [{**row, **label_of(players[row["player_id"]])} for row in rows]


def label_of(player: Player) -> Json:
    """Say how a player is shown: their picture, and whether they are a guest or a bot.

    One push serves every language, so a bot's Russian name is always sent. A program has no level.
    """
    return {
        "avatar": player.avatar_url,
        "name_ru": player.russian_name,
        "bot": player.is_labelled_bot,
        "level": player.bot_level or None,
        "guest": player.is_guest,
    }


def _held(live: LiveTable, seat: Seat, public: PublicSight | None) -> tuple[Actions, Actions]:
    """Return a seat's cards and its legal moves."""
    number = live.number_of(seat)
    if not (live.state and public) or number is None or live.table.closed_at:
        return (), ()
    sight = seat_sight(live.state, number, True, public)
    return sight.cards, sight.legal


def _own(live: LiveTable, seat: Seat, cards: Actions, legal: Actions) -> Json:
    """The part of the view that only the seat's own player is sent."""
    return {
        "chair": seat.chair,
        "bought_in": seat.bought,
        "tops_up": seat.tops_up,
        "pays_in": bool(seat.pays_up_to) and live.share <= seat.pays_up_to,
        "cards": sorted_names(cards),
        "legal": sorted_names(legal) if legal else [],
    }


def sorted_names(actions: Actions) -> list[str]:
    return [_NAME[action] for action in sorted(actions, key=_DISPLAY_INDEX.__getitem__)]


def _next(live: LiveTable) -> str:
    """Say what will follow the pause between hands, as things stand."""
    if len(live.able_to_play) < MIN_PLAYERS:
        return "wait" if live.table.is_casual and not live.is_played_out else "close"
    return live.next_hand(live.able_to_play) or "close"


def _until(live: LiveTable, moment: datetime | None) -> int | None:
    return max(0, clocks.ms_between(live.now, moment)) if moment else None
