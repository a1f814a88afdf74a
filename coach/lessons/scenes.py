"""The first game as the page shows it: a scene for each position, with its tip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.avatars import faces
from accounts.avatars.faces import Face
from coach.lessons import tips
from coach.lessons.hands import ANTE, LEARNER, SET_HANDS, SetHand
from coach.lessons.tips import Tip
from games.engine.table_view import Json, sorted_names
from games.replays.replay import public_step
from games.rules.cards import Action
from games.rules.hand import HandState
from games.rules.house import HouseRules


def lesson_after(number: int, rules: HouseRules, moves: Sequence[Action]) -> Json:
    """Return the scenes of a set hand that follow the learner's `moves`, shaped like a replay."""
    hand = SET_HANDS[number - 1]
    positions = hand.positions(rules, moves)
    people = [(_("You"), Face.HEDGEHOG), *((each.label, each) for each in (Face.FOX, Face.BEAR))]
    return {
        "number": number,
        "is_last": number == len(SET_HANDS),
        "kind": "practice",
        "resets_stacks": False,
        "ante": ANTE,
        "rules": rules.to_json(),
        "seats": [
            {"chair": chair, "name": str(name), "avatar": faces.url_of(face)}
            for chair, (name, face) in enumerate(people)
        ],
        "steps": [*([] if moves else _opening(hand, positions[0])), *_scenes(hand, positions)],
    }


def _opening(hand: SetHand, state: HandState) -> Iterator[Json]:
    # A горб ends its hand at once, so the learner is first shown the moment before that.
    dealt = replace(state, outcome=None)
    for tip in tips.opening(hand, dealt):
        scene = _scene(dealt, tip)
        scene["hand"] |= {"turn": None, "to_ask": []}
        yield scene


def _scenes(hand: SetHand, positions: list[HandState]) -> Iterator[Json]:
    for state in positions:
        if state.outcome:
            yield _scene(state, tips.at_the_end(hand, state))
            continue
        ends_a_trick = bool(state.taken) and not state.trick
        if ends_a_trick:
            yield _scene(state, tips.after_trick(hand, state), shows_taken=True)
        if state.turn == LEARNER:
            yield _scene(state, tips.at_turn(hand, state), may_move=True)
        elif not ends_a_trick:
            yield _scene(state, None)


def _scene(
    state: HandState, tip: Tip | None, shows_taken: bool = False, may_move: bool = False
) -> Json:
    return public_step(state) | {
        "you": {
            "chair": LEARNER,
            "cards": sorted_names(state.cards[LEARNER]),
            "legal": sorted_names(state.legal if may_move else ()),
        },
        "shows_taken": shows_taken,
        "tip": tip and tip._asdict(),
    }
