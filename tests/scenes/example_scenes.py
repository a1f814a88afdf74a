"""A tournament for the example client, which is given nothing but a token and an id."""

from datetime import timedelta

from django.utils import timezone

from accounts.sign_in import tokens
from games.models import Hand, Seat
from tests.support import club
from tournaments.entries import registration
from tournaments.models import Tournament


def cups(bots=1, **settings):
    """One that is open to programs, and one that is not. The clocks are the longest there are."""
    robbie = club.program("Robbie")
    patient = {"turn_seconds": 600, "arrival_seconds": 120, "start_by_hand": True}
    short = {"break_seconds": 0, "check_in_minutes": 30}
    cup = club.tournament_of([], programs_allowed=True, **patient | short | settings)
    registration.set_bots(cup.pk, "greedy", bots)
    return {
        "token": tokens.create(robbie, "Example"),
        "open": cup.pk,
        "barred": club.tournament_of([]).pk,
    }


def open_check_in(cup):
    Tournament.objects.filter(pk=cup).update(starts_at=timezone.now() + timedelta(minutes=29))


def start(cup):
    club.start_now(cup)


def robbies_play():
    seats = Seat.objects.filter(player__member__username="Robbie").order_by("pk")
    moves = [move for hand in Hand.objects.all() for move in hand.moves]
    deals = Hand.objects.filter(commitment__contributions__player__member__username="Robbie")
    return {
        "movers": [sorted({m.mover for m in moves if m.seat_id == seat.pk}) for seat in seats],
        "deals_with_its_randomness": deals.count(),
    }
