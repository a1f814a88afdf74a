"""The desk's home: what is on tonight, what is next, what waits, and what has happened."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet
from django.urls import reverse

from accounts import public_url
from accounts.models import Application, AuditEntry, Member, Player
from accounts.signup import applications
from accounts.visitors import MemberRequest, club_of
from chat import moderation
from chat.models import Report
from gorbclub.desk import first_steps, menu
from gorbclub.desk.chat_rooms import ROOM_POLICIES
from tournaments.models import Match, Scorecard, Tournament
from tournaments.pages.overview import entry_count, on_the_calendar
from tournaments.results.podiums import Medalist, winners
from tournaments.rulings import calls

MAX_TONIGHT, MAX_LATER, MAX_WAITING, PAST_EVENINGS = 4, 4, 5, 8
MAX_FACES, MAX_RESULTS, MAX_WINNERS, MAX_LOGGED = 16, 3, 3, 4
TALLEST_BAR = 96


class Turnout(NamedTuple):
    name: str
    at: datetime
    people: int
    height: int
    """Of its bar, in pixels."""


def context(request: MemberRequest) -> dict[str, Any]:
    calendar = _calendar()
    tonight = [each for each in calendar if each.is_tonight][:MAX_TONIGHT]
    steps = first_steps.of(club_of(request))
    page = {
        "tonight": [(each, _faces(each)) for each in tonight],
        "calendar": [each for each in calendar if each not in tonight][:MAX_LATER],
        "waiting": _waiting(request, calendar),
        "turnout": _turnout(),
        "results": _latest_results(),
        "log": AuditEntry.objects.select_related("organizer", "player").order_by("-pk")[
            :MAX_LOGGED
        ],
        "first_steps": steps,
        "usual_pages": menu.usual(),
        "rare_pages": menu.rare(),
    }
    if not steps and not Member.objects.exclude(pk=request.user.pk).exists():
        page |= public_url.qr_context(request, reverse("lobby"))
    return page


def _calendar() -> list[Tournament]:
    own = OuterRef("pk")
    counted = on_the_calendar().annotate(
        checked_in=entry_count(own, Q(is_checked_in=True) | Q(player__kind=Player.Kind.BOT)),
        playing=entry_count(own, Q(is_away=False, retired_at=None)),
    )
    return list(counted[: MAX_TONIGHT + MAX_LATER])


def _faces(tournament: Tournament) -> list[Player]:
    entries = tournament.entries.filter(retired_at=None).select_related("player").order_by("pk")
    return [entry.player for entry in entries[:MAX_FACES]]


def _latest_results() -> list[tuple[Tournament, list[Medalist]]]:
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    latest = list(finished.order_by("-starts_at")[:MAX_RESULTS])
    first = winners(latest)
    return [(each, first.get(each.pk, [])[:MAX_WINNERS]) for each in latest]


def _waiting(request: MemberRequest, calendar: list[Tournament]) -> dict[str, Any]:
    """Whatever needs an organizer's decision. Kinds with nothing in them are left out."""
    reports = moderation.readable_by(request.user, ROOM_POLICIES.values())
    found = {
        "calls": calls.recent().exists(),
        "disputes": _disputed()[:MAX_WAITING],
        "seatings": [each for each in calendar if each.is_running and each.is_previewing],
        "applicants": Application.objects.count(),
        "applications": applications.queue()[:MAX_WAITING],
        "reports": reports.filter(status=Report.Status.OPEN).count(),
    }
    return {kind: each for kind, each in found.items() if each}


def _disputed() -> QuerySet[Match]:
    undecided = Match.objects.filter(finished_at=None, round__tournament__ended_at=None)
    disputes = Scorecard.objects.exclude(disputed_by=None).values("match")
    return undecided.filter(pk__in=disputes).select_related("round__tournament").order_by("pk")


def _turnout() -> list[Turnout]:
    """How many people played in the latest tournaments that had any, the earliest first."""
    people = entry_count(OuterRef("pk"), Q(took_part=True, player__kind=Player.Kind.MEMBER))
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    latest = finished.annotate(people=people).filter(people__gt=0).order_by("-starts_at")
    rows = list(latest.values_list("name", "starts_at", "people")[:PAST_EVENINGS])
    most = max((people for _name, _at, people in rows), default=1)
    return [
        Turnout(name, at, people, TALLEST_BAR * people // most) for name, at, people in rows[::-1]
    ]
