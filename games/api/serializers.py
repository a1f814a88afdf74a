"""Describes, for the schema only, what `games.engine.table_view` builds. Tests compare the two."""

from typing import Any

from rest_framework.fields import BooleanField, CharField, IntegerField, ListField

from accounts.api.serializers import AVATAR, NAME_RU
from accounts.models import HouseRuleFields
from core.api.fields import ChoiceField
from core.api.serializers import Serializer
from games.house_bots import LEVELS
from games.house_rules import rules_of
from games.models import Table
from games.rules.cards import Suit
from games.rules.hand import Phase, Win
from games.rules.house import CHOICES


class HouseRulesSerializer(Serializer):
    """House rules, under the keys of the hand record."""

    no_winner = ChoiceField(
        CHOICES["no_winner"],
        help_text="When nobody takes three, `most_tricks` lets a sole leader in tricks win.",
    )
    changer_gorb = ChoiceField(
        CHOICES["changer_gorb"], help_text="How much of the bank a changer's gorb takes."
    )
    early_gorb = BooleanField(help_text="A gorb in the first turned suit wins at the deal.")

    def to_representation(self, instance: Any) -> Any:
        return rules_of(instance).to_json() if isinstance(instance, HouseRuleFields) else instance


class LabelledPlayerSerializer(Serializer):
    player_id = IntegerField()
    name = CharField()
    name_ru = CharField(allow_null=True, help_text=NAME_RU)
    avatar = CharField(help_text=AVATAR)
    bot = BooleanField()
    level = ChoiceField(
        LEVELS,
        allow_null=True,
        help_text="A house bot's level. A bot with none is a member's program.",
    )
    guest = BooleanField(help_text="They have no account, and so no profile.")


class SeatViewSerializer(LabelledPlayerSerializer):
    chair = IntegerField(help_text="From 0, clockwise.")
    backer_id = IntegerField(
        allow_null=True, help_text="For a bot at a casual table, the player who paid its buy-in."
    )
    dealt_in = BooleanField()
    stack = IntegerField()
    net = IntegerField(
        allow_null=True, help_text="Won so far, where stacks are reset for each hand."
    )
    tricks = IntegerField(help_text="Tricks taken since sitting down.")
    time_bank_ms = IntegerField()
    timeouts = IntegerField(help_text="Timeouts in a row.")
    away = BooleanField(help_text="The clock moves for them at once, until they send `back`.")
    place = IntegerField(allow_null=True, help_text="Null until the table has closed.")
    absent = BooleanField()
    replaced = BooleanField()
    substitute = BooleanField()
    sitting_out = BooleanField()
    leaving = BooleanField()


class PlaySerializer(Serializer):
    chair = IntegerField()
    card = CharField()


class HoldingSerializer(Serializer):
    chair = IntegerField()
    cards_held = IntegerField()
    tricks = IntegerField()


class TakenTrickSerializer(Serializer):
    plays = PlaySerializer(many=True)
    taker = IntegerField()


class HandOutcomeSerializer(Serializer):
    winner = IntegerField(allow_null=True)
    by = ChoiceField(Win, allow_null=True)
    shown = ListField(child=CharField(), help_text="The cards of a gorb.")
    payout = IntegerField()
    penalty = IntegerField()
    carried = IntegerField()


class HandViewSerializer(Serializer):
    """Players are identified by their chairs."""

    phase = ChoiceField(Phase)
    dealer = IntegerField()
    turn = IntegerField(allow_null=True)
    turned = ListField(
        child=CharField(), help_text="The card that named trump, and a second if it was changed."
    )
    trump = ChoiceField(Suit)
    changer = IntegerField(allow_null=True)
    to_ask = ListField(child=IntegerField())
    kept = ListField(child=IntegerField())
    stakes = IntegerField(help_text="The bank once the antes are in.")
    carried = IntegerField()
    players = HoldingSerializer(many=True)
    trick = PlaySerializer(many=True)
    best = IntegerField(allow_null=True, help_text="Who is taking the trick so far.")
    last_trick = TakenTrickSerializer(allow_null=True)
    result = HandOutcomeSerializer(allow_null=True)


class ClockSerializer(Serializer):
    turn_ms = IntegerField()
    time_bank_ms = IntegerField()


class CasualResultSerializer(LabelledPlayerSerializer):
    backer_id = IntegerField(
        allow_null=True, help_text="For a bot, the player who paid its buy-in and got its stack."
    )
    bought_in = IntegerField()
    stack = IntegerField()


class NextDealSerializer(Serializer):
    commitment = CharField(allow_null=True, help_text="The hash of the server's seed.")
    whole_round = BooleanField(help_text="It covers every deal of a round of duplicate.")
    collecting = BooleanField(help_text="Players can still contribute to it.")
    restored_at = CharField(
        allow_null=True, help_text="When a restore from a backup last gave the table fresh seeds."
    )


class PublicViewSerializer(Serializer):
    status = ChoiceField(["waiting", "playing", "veiled", "closed"])
    kind = ChoiceField(Table.Kind)
    for_fun = BooleanField(help_text="A casual table with no club chips at stake.")
    host_id = IntegerField(
        allow_null=True, help_text="At an open casual table, the member who has sat there longest."
    )
    buy_in = IntegerField()
    share = IntegerField(help_text="What a newcomer pays to be dealt in while a bank is carried.")
    results = CasualResultSerializer(many=True, allow_null=True)
    rematch = CharField(allow_null=True, help_text="The next table's code.")
    rematch_open = BooleanField(help_text="The rematch's table has not closed yet.")
    chairs = IntegerField()
    ante = IntegerField()
    rules = HouseRulesSerializer()
    bank = IntegerField()
    hand_number = IntegerField()
    hands_planned = IntegerField(allow_null=True)
    extra_hands = IntegerField()
    turn_seconds = IntegerField()
    trick_pause_ms = IntegerField()
    speed = ChoiceField(
        Table.Speed.values, allow_null=True, help_text="Null where `set_speed` cannot change it."
    )
    seats = SeatViewSerializer(many=True)
    hand = HandViewSerializer(allow_null=True)
    clock = ClockSerializer(
        allow_null=True, help_text="The time left to the player whose turn it is."
    )
    next_in_ms = IntegerField(allow_null=True)
    next = ChoiceField(
        ["hand", "extra", "wait", "close"], allow_null=True, help_text="What a pause leads to."
    )
    deserted_for_ms = IntegerField(
        allow_null=True, help_text="How long the clocks will wait, if everybody has disconnected."
    )
    paused = BooleanField(help_text="An organizer has paused the table.")
    cut_short = BooleanField()
    void = BooleanField()
    called_off = BooleanField()
    announcement = CharField()
    announcement_number = IntegerField(
        help_text="It rises with each announcement, even one in the same words."
    )
    added_minutes = IntegerField(help_text="All that organizers have added to each time bank.")
    awaited = ListField(
        child=IntegerField(), help_text="The chairs that the first deal is waiting for."
    )
    not_ready = ListField(
        child=IntegerField(),
        allow_null=True,
        help_text="The chairs that must still send `ready` to skip the pause after a hand."
        " Null outside that pause.",
    )
    waits_for_tables = BooleanField(
        help_text="In duplicate, it is waiting for the other tables of its round."
    )
    shown_up_to = IntegerField(
        allow_null=True, help_text="The last hand that may be replayed, if not all."
    )
    hurried = BooleanField()
    resets_stacks = BooleanField()
    next_deal = NextDealSerializer(allow_null=True)


class OwnViewSerializer(Serializer):
    chair = IntegerField()
    cards = ListField(child=CharField())
    legal = ListField(
        child=CharField(), help_text="The actions open to you. Empty unless it is your turn."
    )
    bought_in = IntegerField(help_text="At a casual table, the buy-in and top-ups of this stay.")
    tops_up = BooleanField()
    pays_in = BooleanField()


class TableViewSerializer(Serializer):
    code = CharField()
    version = IntegerField()
    table = PublicViewSerializer()
    you = OwnViewSerializer(allow_null=True, help_text="Null for a spectator.")
    watching = IntegerField(help_text="Spectators with a socket open.")
    offline = ListField(
        child=IntegerField(),
        help_text="The ids of seated people with no socket and no recent request.",
    )
