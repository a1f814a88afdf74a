"""Puts the coach's reasons into words, in the active language."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from coach.reasons import Reason, Why
from games.rules.cards import Action, Call, Card, Rank, Suit

_RANKS = {
    Rank.SIX: pgettext_lazy("rank", "six"),
    Rank.SEVEN: pgettext_lazy("rank", "seven"),
    Rank.EIGHT: pgettext_lazy("rank", "eight"),
    Rank.NINE: pgettext_lazy("rank", "nine"),
    Rank.TEN: pgettext_lazy("rank", "ten"),
    Rank.JACK: pgettext_lazy("rank", "jack"),
    Rank.QUEEN: pgettext_lazy("rank", "queen"),
    Rank.KING: pgettext_lazy("rank", "king"),
    Rank.ACE: pgettext_lazy("rank", "ace"),
}
_CARDS = {
    Suit.SPADES: _("the %(rank)s of spades"),
    Suit.HEARTS: _("the %(rank)s of hearts"),
    Suit.DIAMONDS: _("the %(rank)s of diamonds"),
    Suit.CLUBS: _("the %(rank)s of clubs"),
}
_CALLS = {Call.KEEP: _("keeping trump"), Call.CHANGE: _("changing trump")}

# A card is always a sentence's subject, because other languages would decline its name.
_SENTENCES = {
    Why.FORCED: _("Only one card may be played."),
    Why.CLOSE: _("%(better)s and %(worse)s are about equally good here."),
    Why.HOLDS_GORB: _("Keep trump: you hold a gorb, and it wins at once if trump stays."),
    Why.LONGEST_SUIT: _("Keep trump: no change could give you more trumps than you hold now."),
    Why.PRICE_OF_CHANGE: _(
        "Keep trump: after a change, three tricks would win only half the bank,"
        " and not winning would cost you %(half)d."
    ),
    Why.MORE_TRUMPS: _(
        "Change trump: you would hold more trumps after %(helpful)d of the %(unseen)d cards"
        " that could be turned up."
    ),
    Why.THIRD_TRICK: _("%(better)s takes your third trick for certain, and wins the hand."),
    Why.STOPS_THIRD_TRICK: _("%(better)s beats a card that could take an opponent's third trick."),
    Why.SURE_TRICK: _("%(better)s takes this trick for certain."),
    Why.CHEAPER_TRICK: _("%(better)s is enough to take the trick, and %(worse)s stays for later."),
    Why.BEATS_THE_TABLE: _("%(better)s beats every card played so far, and %(worse)s does not."),
    Why.LOST_TRICK: _("Neither card can take this trick, so %(better)s goes and %(worse)s stays."),
    Why.HOLDS_BACK: _("%(better)s goes now, and %(worse)s, a stronger card, stays for later."),
    Why.LEAVES_THE_TRICK: _("%(better)s lets this trick go, and %(worse)s stays for a later one."),
    Why.EMPTIES_SUIT: _(
        "%(better)s is your last card of its suit, so you can trump that suit later."
    ),
    Why.TOP_OF_SUIT: _("%(better)s can now be beaten only by a trump."),
    Why.DRAWS_TRUMPS: _("%(better)s draws trumps: every opponent who has one must play one."),
    Why.SAVES_TRUMP: _("%(better)s goes first, so that your trump, %(worse)s, stays for later."),
    Why.HARDER_TO_BEAT: _(
        "%(better)s is harder to beat than %(worse)s."
        " Unseen cards that could do it: %(few)d against %(many)d."
    ),
    Why.SAMPLING: _(
        "%(better)s did better than %(worse)s over thousands of possible deals."
        " No simple rule says why."
    ),
}
_NOTHING_IN_IT = _("%(better)s will do, but your choice matters little here.")


def sentence(reason: Reason) -> str:
    names = {"better": _name(reason.better), "worse": reason.worse and _name(reason.worse)}
    has_no_rival = reason.why is Why.CLOSE and reason.worse is None
    text = _NOTHING_IN_IT if has_no_rival else _SENTENCES[reason.why]
    return capfirst(str(text) % (names | reason.figures))


def _name(action: Action) -> str:
    if isinstance(action, Card):
        return _CARDS[action.suit] % {"rank": _RANKS[action.rank]}
    return str(_CALLS[action])
