"""The types of what `games.table_view` builds, for the schema. A test compares the two."""

from games.house_bots import LEVELS
from games.models import Table
from games.rules.cards import Suit
from games.rules.hand import Phase, Win
from gorbclub.api.shapes import Shape, flag, one_of, several, text, whole


class Labelled(Shape):
    player = whole("Their id.")
    name = text()
    bot = flag()
    level = one_of(LEVELS, "A house bot's. A bot with none is a member's program.", null=True)


class SeatView(Labelled):
    chair = whole("From 0, clockwise.")
    backer = whole("For a bot at a casual table, the player who paid its buy-in.", null=True)
    dealt_in = flag()
    stack = whole()
    net = whole("Won so far, where stacks are reset for each hand.", null=True)
    tricks = whole("Over the whole stay.")
    time_bank_ms = whole()
    timeouts = whole("In a row.")
    away = flag("The clock moves for them at once, until they send `back`.")
    place = whole("Once the table has closed.", null=True)
    absent = flag()
    replaced = flag()
    substitute = flag()
    sitting_out = flag()
    leaving = flag()


class Play(Shape):
    chair = whole()
    card = text()


class Holding(Shape):
    chair = whole()
    held = whole("How many cards.")
    tricks = whole()


class TakenTrick(Shape):
    plays = Play(many=True)
    taker = whole()


class HandOutcome(Shape):
    winner = whole(null=True)
    by = one_of(Win, null=True)
    shown = several(text(), "The cards of a gorb.")
    payout = whole()
    penalty = whole()
    carried = whole()


class HandView(Shape):
    """Players are named by their chairs."""

    phase = one_of(Phase)
    dealer = whole()
    turn = whole(null=True)
    turned = several(text(), "The card that named trump, and a second if it was changed.")
    trump = one_of(Suit)
    changer = whole(null=True)
    to_ask = several(whole())
    kept = several(whole())
    stakes = whole("The bank once the antes are in.")
    carried = whole()
    players = Holding(many=True)
    trick = Play(many=True)
    best = whole("Who is taking the trick so far.", null=True)
    last_trick = TakenTrick(allow_null=True)
    result = HandOutcome(allow_null=True)


class Clock(Shape):
    turn_ms = whole()
    time_bank_ms = whole()


class CasualResult(Labelled):
    brought = whole()
    stack = whole()


class NextDeal(Shape):
    commitment = text("The hash of the server's seed.", null=True)
    whole_round = flag("It covers every deal of a round of duplicate.")
    collecting = flag("Players can still contribute to it.")


class PublicView(Shape):
    status = one_of(["waiting", "playing", "veiled", "closed"])
    kind = one_of(Table.Kind)
    buy_in = whole()
    share = whole("What a newcomer pays to be dealt in while a bank is carried.")
    results = CasualResult(many=True, allow_null=True)
    rematch = text("The path of the next table's page.", null=True)
    chairs = whole()
    ante = whole()
    bank = whole()
    hand_number = whole()
    hands_planned = whole(null=True)
    extra_hands = whole()
    turn_ms = whole()
    trick_pause_ms = whole()
    seats = SeatView(many=True)
    hand = HandView(allow_null=True)
    clock = Clock(allow_null=True, help_text="What is left to the seat to move.")
    next_in_ms = whole(null=True)
    next = one_of(["hand", "extra", "wait", "close"], "What a pause leads to.", null=True)
    deserted_for_ms = whole("Everybody has dropped, and the clocks wait this long.", null=True)
    paused = flag("An organizer has paused it.")
    cut_short = flag()
    void = flag()
    announcement = text()
    awaited = several(whole(), "The chairs that the first deal is waiting for.")
    held = flag("It is waiting for the other tables of a round of duplicate.")
    shown_up_to = whole("The last hand that may be replayed, if not all.", null=True)
    hurried = flag()
    resets = flag()
    next_deal = NextDeal(allow_null=True)


class OwnView(Shape):
    chair = whole()
    cards = several(text())
    legal = several(text(), "The actions open to you. Empty unless it is your turn.")
    tops_up = flag()
    pays_in = flag()


class View(Shape):
    code = text()
    version = whole()
    table = PublicView()
    you = OwnView(allow_null=True, help_text="Null for a spectator.")
    watching = whole("Spectators with a socket open.")
    offline = several(whole(), "The ids of its players who are not connected.")
