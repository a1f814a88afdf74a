"""The sample club of `serve --demo`, where bots are always playing."""

import random
from calendar import FRIDAY
from datetime import time, timedelta
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from accounts import about, membership
from accounts.models import Club, NewsItem, Player
from accounts.signup import invitations
from accounts.zones import club_today
from chat import messages
from gorbclub.web import lobby_chat
from tournaments.entries import registration
from tournaments.formats import FORMATS
from tournaments.models import ClubPreset, Season, Tournament
from tournaments.past import events
from tournaments.past.events import PastEvent, Result
from tournaments.ratings import update
from tournaments.rounds import progress
from tournaments.schedule import scheduling

# Event names are stored once for all viewers, so these carry both languages.
ARENA = "Bot Arena · Арена ботов"
OPEN = "Open to all · Для всех"
BLITZ = "Blitz · Блиц"
EVENING = "Friday evening · Пятничный вечер"
REGULARS = ["Барсук", "Иволга", "Heron", "Рысь", "Otter", "Филин"]
SEASON = "Club league · Клубная лига"
DESCRIPTION = "A sample club, where bots are always playing.\nПример клуба, где всегда играют боты."
VENUE = "Right here, at any hour · Прямо здесь, в любое время"
CONTACTS = "club@example.org"
NEWS = "The next tournament is open to all: join in!\nБлижайший турнир открыт для всех: заходите!"
GREETING = "Who is for a game? · Кто сыграет?"
ARENA_FORMATS = [key for key, each in FORMATS.items() if not each.shares_deals]
"""The arena takes these in turn. Shared deals are left out, since spectators cannot see them."""


@transaction.atomic
def fill() -> None:
    """Make this club a demo, unless it is one already. A real club is left untouched."""
    club = Club.get()
    if club.is_demo:
        return
    if club.founded_at or Player.objects.exists() or Tournament.objects.exists():
        raise CommandError(
            f"{settings.DATA_DIR} holds a real club. Give the demo an empty GORB_DATA_DIR, or none."
        )
    club.name, club.is_demo = "Горб demo", True
    club.save()
    about.describe({"description": DESCRIPTION, "venue": VENUE, "contacts": CONTACTS}, by=None)
    about.save_news(NewsItem(text=NEWS), by=None)
    today, half_a_year = club_today(), timedelta(days=182)
    days = {"first_day": today - half_a_year, "last_day": today + half_a_year}
    Season.objects.create(name=SEASON, place_points="10-6-3-1", attendance_points=1, **days)
    _add_history()
    ClubPreset.objects.create(name=EVENING, weekday=FRIDAY, local_time=time(19), round_count=4)
    invitations.invite_group(by=None)
    # With no pauses it is over in seconds, and gives the new club a podium and a story.
    instant = {"trick_pause_ms": 0, "hand_pause_ms": 0, "bot_pause_ms": 0, "break_seconds": 0}
    _schedule(BLITZ, timedelta(), bots=8, round_count=3, rotations=1, **instant)
    keep_busy()


def _add_history() -> None:
    """Add a few members whose names can be claimed, with results on the last eight Fridays."""
    players = [membership.create_member(name).player_id for name in REGULARS]
    messages.say(lobby_chat.LOBBY_ROOM_POLICY, lobby_chat.SUBJECT, players[0], "demo", GREETING)
    today, rng = club_today(), random.Random(0)
    friday = today - timedelta(days=(today.weekday() - FRIDAY) % 7 or 7)
    for weeks in reversed(range(8)):
        came = rng.sample(players, len(players) - weeks % 3)
        results = frozenset(Result(player, place) for place, player in enumerate(came, start=1))
        day = friday - timedelta(weeks=weeks)
        [evening] = events.insert([PastEvent(day, EVENING, results, len(came))])
        update.rate(evening)


def keep_busy() -> None:
    """In a demo club, keep the bots' arena running and one tournament open for entries."""
    if not Club.objects.filter(is_demo=True).exists():
        return
    live = Tournament.objects.filter(ended_at=None)
    if not live.filter(name=ARENA).exists():
        key = ARENA_FORMATS[Tournament.objects.filter(name=ARENA).count() % len(ARENA_FORMATS)]
        pace = {"break_seconds": 10, "hand_pause_ms": 3500}
        rules = {"most_tricks_win": True, "later_antes": "20-40", "shares_ties": True}
        _schedule(ARENA, timedelta(), bots=13, format=key, round_count=3, **rules, **pace)
    waiting = live.filter(name=OPEN, status=Tournament.Status.SCHEDULED).first()
    if waiting and waiting.start_by_hand:  # its start was missed, and a demo has no organizer
        scheduling.amend(waiting.pk, {"start_by_hand": False, "starts_at": timezone.now()})
    elif not waiting:
        _schedule(OPEN, timedelta(minutes=5), bots=3, round_count=2, rotations=1, break_seconds=15)


@transaction.atomic
def _schedule(name: str, starts_in: timedelta, bots: int, **options: Any) -> None:
    tournament = scheduling.schedule(
        Tournament(name=name, starts_at=timezone.now() + starts_in, **options)
    )
    registration.set_bots(tournament.pk, "random", bots // 3)
    registration.set_bots(tournament.pk, "greedy", bots - bots // 3)
    progress.advance(tournament.pk)
