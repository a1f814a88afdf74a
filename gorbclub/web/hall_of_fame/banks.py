"""The biggest banks ever won: a nightly shortlist, plus the hands that are newer."""

from collections.abc import Iterable
from itertools import islice

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.models import Hand, Seat
from games.models.hands import LARGEST_BANK, HandQuerySet
from games.models.seats import NO_CHIPS_AT_STAKE
from gorbclub.models import BankShortlist
from gorbclub.web.hall_of_fame.feats import Feat
from gorbclub.web.profiles.careers import settled_before

SHORTLIST = 20
"""More than are shown, since a winner may be labelled as a bot before the next night."""
_BATCH = 200


def update_shortlist() -> None:
    until = settled_before()
    best = _biggest(_counted_hands().filter(finished_at__lt=until))
    shortlist = {"until": until, "hand_ids": [feat.hand for feat in best]}
    BankShortlist.objects.update_or_create(pk=1, defaults=shortlist)


def biggest() -> list[Feat]:
    hands = _counted_hands()
    if shortlist := BankShortlist.objects.first():
        newer = Hand.objects.filter(finished_at__gte=shortlist.until).values("pk")
        hands = hands.filter(Q(pk__in=shortlist.hand_ids) | Q(pk__in=newer))
    return _biggest(hands)


def _counted_hands() -> HandQuerySet:
    """A replay's address reveals its table's code, so unlisted tables are left out."""
    people = Seat.objects.filter(table=OuterRef("table"), player__kind=Player.Kind.MEMBER)
    hands = Hand.objects.shown().filter(Exists(people), table__is_listed=True, table__is_void=False)
    return hands.exclude(NO_CHIPS_AT_STAKE)


def _biggest(hands: HandQuerySet) -> list[Feat]:
    """Read the hands from the largest possible bank down, until none can get on the shortlist."""
    rows = hands.by_largest_bank().values_list("pk", LARGEST_BANK).iterator()
    leaders: list[Feat] = []
    while batch := list(islice(rows, _BATCH)):
        if len(leaders) == SHORTLIST and batch[0][1] <= leaders[-1].value:
            break
        leaders = sorted([*leaders, *_banks_won(pk for pk, _ in batch)], key=_rank)[:SHORTLIST]
    return leaders


def _rank(feat: Feat) -> tuple[int, int]:
    return -feat.value, feat.hand or 0


def _banks_won(ids: Iterable[int]) -> Iterable[Feat]:
    """What a person took from the bank in each hand, if another person was dealt in too."""
    hands = list(Hand.objects.filter(pk__in=list(ids)).only("seat_ids", "stacks", "result", "ante"))
    seats = Seat.objects.filter(
        pk__in={seat for hand in hands for seat in hand.seat_ids}, player__kind=Player.Kind.MEMBER
    )
    people = dict(seats.values_list("pk", "player"))
    for hand in hands:
        if won := hand.bank_won():
            seat, chips = won
            if seat in people and len(people.keys() & hand.seat_ids) > 1:
                yield Feat(people[seat], chips, hand=hand.pk)
