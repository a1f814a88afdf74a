"""The types of what `games.engine.table_view` builds, for the schema. A test compares the two."""

from core.api.fields import flag, one_of, several, text, whole
from core.api.serializers import Serializer
from games.house_bots import LEVELS
from games.models import Table
from games.rules.cards import Suit
from games.rules.hand import Phase, Win


class LabelledPlayerSerializer(Serializer):
    player_id = whole()
    name = text()
    bot = flag()
    level = one_of(LEVELS, "A house bot's. A bot with none is a member's program.", null=True)


class SeatViewSerializer(LabelledPlayerSerializer):
    chair = whole("From 0, clockwise.")
    backer_id = whole("For a bot at a casual table, the player who paid its buy-in.", null=True)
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


class PlaySerializer(Serializer):
    chair = whole()
    card = text()


class HoldingSerializer(Serializer):
    chair = whole()
    cards_held = whole()
    tricks = whole()


class TakenTrickSerializer(Serializer):
    plays = PlaySerializer(many=True)
    taker = whole()


class HandOutcomeSerializer(Serializer):
    winner = whole(null=True)
    by = one_of(Win, null=True)
    shown = several(text(), "The cards of a gorb.")
    payout = whole()
    penalty = whole()
    carried = whole()


class HandViewSerializer(Serializer):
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
    players = HoldingSerializer(many=True)
    trick = PlaySerializer(many=True)
    best = whole("Who is taking the trick so far.", null=True)
    last_trick = TakenTrickSerializer(allow_null=True)
    result = HandOutcomeSerializer(allow_null=True)


class ClockSerializer(Serializer):
    turn_ms = whole()
    time_bank_ms = whole()


class CasualResultSerializer(LabelledPlayerSerializer):
    backer_id = whole("For a bot, the player who paid its buy-in and got its stack.", null=True)
    bought_in = whole()
    stack = whole()


class NextDealSerializer(Serializer):
    commitment = text("The hash of the server's seed.", null=True)
    whole_round = flag("It covers every deal of a round of duplicate.")
    collecting = flag("Players can still contribute to it.")
    restored_at = text("When a restore from a backup last gave the table fresh seeds.", null=True)


class PublicViewSerializer(Serializer):
    status = one_of(["waiting", "playing", "veiled", "closed"])
    kind = one_of(Table.Kind)
    buy_in = whole()
    share = whole("What a newcomer pays to be dealt in while a bank is carried.")
    results = CasualResultSerializer(many=True, allow_null=True)
    rematch = text("The next table's code.", null=True)
    rematch_open = flag("That table has not closed yet.")
    chairs = whole()
    ante = whole()
    bank = whole()
    hand_number = whole()
    hands_planned = whole(null=True)
    extra_hands = whole()
    turn_seconds = whole()
    trick_pause_ms = whole()
    seats = SeatViewSerializer(many=True)
    hand = HandViewSerializer(allow_null=True)
    clock = ClockSerializer(allow_null=True, help_text="What is left to the seat to move.")
    next_in_ms = whole(null=True)
    next = one_of(["hand", "extra", "wait", "close"], "What a pause leads to.", null=True)
    deserted_for_ms = whole("Everybody has dropped, and the clocks wait this long.", null=True)
    paused = flag("An organizer has paused it.")
    cut_short = flag()
    void = flag()
    called_off = flag()
    announcement = text()
    announcement_number = whole("It rises with each announcement, even one in the same words.")
    added_minutes = whole("All that organizers have added to each time bank.")
    awaited = several(whole(), "The chairs that the first deal is waiting for.")
    waits_for_tables = flag("In duplicate, for the others of its round.")
    shown_up_to = whole("The last hand that may be replayed, if not all.", null=True)
    hurried = flag()
    resets_stacks = flag()
    next_deal = NextDealSerializer(allow_null=True)


class OwnViewSerializer(Serializer):
    chair = whole()
    cards = several(text())
    legal = several(text(), "The actions open to you. Empty unless it is your turn.")
    bought_in = whole("At a casual table, the buy-in and top-ups of this stay.")
    tops_up = flag()
    pays_in = flag()


class TableViewSerializer(Serializer):
    code = text()
    version = whole()
    table = PublicViewSerializer()
    you = OwnViewSerializer(allow_null=True, help_text="Null for a spectator.")
    watching = whole("Spectators with a socket open.")
    offline = several(whole(), "The ids of its players who are not connected.")
