"""The desk's home: what is on tonight, what is next, what waits, and how many have been coming."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet
from django.urls import reverse

from accounts import public_url
from accounts.models import Application, Member, Player
from accounts.signup import applications
from accounts.visitors import MemberRequest, club_of
from chat import moderation
from chat.models import Report
from gorbclub.desk import first_steps, menu
from gorbclub.desk.chat_rooms import ROOM_POLICIES
from gorbclub.ops.server_check import views as server_check
from tournaments.models import Match, Scorecard, Tournament
from tournaments.pages.overview import entry_count, on_the_calendar
from tournaments.rulings import calls

MAX_TONIGHT, MAX_LATER, MAX_WAITING, PAST_EVENINGS = 4, 4, 5, 8
TALLEST_BAR = 64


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
        "tonight": tonight,
        "calendar": [each for each in calendar if each not in tonight][:MAX_LATER],
        "waiting": _waiting(request, calendar),
        "turnout": _turnout(),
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
        "problems": server_check.problems(request),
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
