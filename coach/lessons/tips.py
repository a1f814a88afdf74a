"""What the first game says, one idea at a time.

A tip may name cards only where every line of play agrees. The tests walk all of them.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _

from coach.lessons.hands import GORB, LEARNER, TRICKS, SetHand
from games.rules.hand import HandState
from games.rules.settlement import half


class Tip(NamedTuple):
    title: str
    text: str
    button: str = ""
    """The label of the button that goes on. Without one, the tip asks for a move."""


def opening(hand: SetHand, state: HandState) -> list[Tip]:
    """Return what is said once the cards are dealt."""
    bank = state.deal.bank
    if hand is TRICKS:
        text = _("Everybody gets five cards and pays 10 chips into the bank. Who will win it?")
        return [Tip(_("Five cards, one bank"), text, _("Start playing"))]
    if hand is GORB:
        text = _(
            "Spades are trump, and you hold their ace, king and queen. That is a gorb:"
            " it wins without a card being played."
        )
        return [Tip(_("A gorb!"), text, _("Show the gorb"))]
    price = _(
        "If you change and win, you take only half the bank: %(half)d, not %(bank)d. If you do not"
        " win, you pay %(half)d."
    ) % {"half": half(bank), "bank": bank}
    if state.deal.rules.gorb_takes_all:
        price += " " + _("A gorb would still take the whole bank.")
    return [
        Tip(
            _("Changing trump"),
            _(
                "One thing is left. Before the first trick, one player may turn up the next card,"
                " and its suit is then trump for everybody."
            ),
            _("Go on"),
        ),
        Tip(_("It has a price"), price, _("Go on")),
    ]


def at_turn(hand: SetHand, state: HandState) -> Tip:
    """Return what is said on the learner's turn."""
    if state.to_ask:
        text = _(
            "With three or more players, a change seldom pays. The coach would keep trump here."
        )
        return Tip(_("Keep this trump?"), text)
    trick = len(state.taken) + 1
    if hand is TRICKS and trick < 5:
        return _new_idea(trick, state.deal.rules.most_tricks_win)
    if trick == 1 and state.changer == LEARNER:
        text = _("The next card was a heart, and there is no second change. Lead any card.")
        return Tip(_("Hearts are trump now"), text)
    title = _("Your turn") if state.trick else _("Your lead")
    if len(state.cards[LEARNER]) == 1:
        return Tip(title, _("Play your last card."))
    if state.trick:
        return Tip(title, _("Play a highlighted card."))
    tricks = {"tricks": state.tricks[LEARNER]}
    return Tip(title, _("Lead any card. Your tricks so far: %(tricks)d of 3.") % tricks)


def _new_idea(trick: int, most_tricks_win: bool) -> Tip:
    if trick == 1:
        text = _(
            "Everybody plays one card, and together they make a trick. Play the highlighted card."
        )
        return Tip(_("A trick"), text)
    if trick == 2:
        text = _("The first card was a club, so you must play a club, even one that cannot win.")
        return Tip(_("Follow suit"), text)
    if trick == 3:
        text = _(
            "The card that was turned up made hearts trump. You have no diamonds,"
            " so you must play a trump."
        )
        return Tip(_("Trump"), text)
    text = (
        _("Three tricks win the bank, or else the most tricks do. You have one. Lead any card.")
        if most_tricks_win
        else _("The first to take three tricks wins the bank. You have one. Lead any card.")
    )
    return Tip(_("Three tricks win"), text)


def after_trick(hand: SetHand, state: HandState) -> Tip | None:
    """Return why a trick went where it did. Only the first three are explained."""
    reasons = {
        1: _("The king is the highest of these spades. Whoever takes a trick starts the next."),
        2: _("The ace is the highest card of a suit, and the six is the lowest."),
        3: _("Any trump beats every other suit, even an ace."),
    }
    if hand is TRICKS and (text := reasons.get(len(state.taken))):
        return Tip("", text, _("Go on"))
    return None


def at_the_end(hand: SetHand, state: HandState) -> Tip | None:
    """Return what a result teaches. The last hand's result is told in the table's words."""
    if hand is TRICKS:
        text = (
            _("Nobody took three, and two tied for the most. The 30 chips stay for the next hand.")
            if state.deal.rules.most_tricks_win
            else _("Nobody took three tricks, so the 30 chips stay in the bank for the next hand.")
        )
        return Tip(_("The bank is carried"), text, _("Next hand"))
    if hand is GORB:
        text = _(
            "You take all 60 chips, with the 30 that were carried. A gorb comes to you about once"
            " in a thousand hands."
        )
        return Tip(_("The bank is yours"), text, _("Next hand"))
    return None
