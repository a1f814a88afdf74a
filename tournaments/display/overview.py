"""What a tournament's page shows, on the site and in the admin."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Member
from tournaments import notices
from tournaments.display import bracket, entry_panel, places, rounds
from tournaments.display.cross_table import cross_table
from tournaments.display.deal_sheet import deal_sheet
from tournaments.display.own_events import own_events
from tournaments.display.scene import Scene, shared
from tournaments.models import Entry, Tournament
from tournaments.models.terms import MOST_PLAYERS
from tournaments.prizes import pool_and_prizes


def listed() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(players=entrants(OuterRef("pk")))


def entrants(tournament: OuterRef, *conditions: Q) -> Subquery:
    """A count for each row that is shown. A join would count every tournament's before sorting."""
    entries = Entry.objects.filter(*conditions, tournament=tournament)
    return Subquery(entries.values(count=Func("pk", function="COUNT")), IntegerField())


def on_the_calendar() -> QuerySet[Tournament]:
    """Those playing now, then those to come."""
    live = [Tournament.Status.RUNNING, Tournament.Status.SCHEDULED]
    return listed().filter(status__in=live).order_by("status", "starts_at")


def past() -> QuerySet[Tournament]:
    """One that was cancelled with nobody in it is of no interest."""
    entered = Exists(Entry.objects.filter(tournament=OuterRef("pk")))
    return listed().filter(entered).filter(ended_at__isnull=False).order_by("-ended_at", "-pk")


def clash(tournament: Tournament, players: int, member: Member | None) -> Tournament | None:
    """Another of the member's tournaments that may be playing at the same time as this one."""
    if not (others := own_events(member).entered - {tournament.pk}):
        return None
    ends_at = _expected_end(tournament, players)
    near = Tournament.objects.filter(pk__in=others, starts_at__lt=ends_at)
    earlier = near.annotate(players=Count("entries")).order_by("starts_at")
    return next((t for t in earlier if _expected_end(t, t.players) > tournament.starts_at), None)


def _expected_end(tournament: Tournament, players: int) -> datetime:
    ends_at = tournament.starts_at + tournament.estimated_length(_likely_field(tournament, players))
    return max(ends_at, timezone.now())


def _likely_field(tournament: Tournament, players: int) -> int:
    """The first to join must not plan their evening by a table of two."""
    if not tournament.is_scheduled:
        return players
    full_table = min(tournament.table_size, tournament.max_players or MOST_PLAYERS)
    return max(players, tournament.min_players, full_table)


def overview(tournament: Tournament) -> dict[str, Any]:
    """For the organizer's desk, which lists everybody."""
    return _summary(Scene(tournament), None, MOST_PLAYERS)


def public_page(
    tournament: Tournament, member: Member | None, asked: Mapping[str, str]
) -> dict[str, Any]:
    """`asked` is the query string, which chooses rounds and pages."""
    scene = Scene(tournament, member.player_id if member else None)
    tournament = scene.tournament
    context = _summary(scene, asked.get("page"), places.PAGE) | {
        "sums": scene.sums,
        "my_entry": scene.my_entry,
        "my_part": entry_panel.part(scene),
        "my_call": entry_panel.call(scene),
        "my_standing": next((row for row in scene.standings if row.entry.pk == scene.me), None),
        "halves": scene.course and bracket.halves(scene, scene.course, asked),
        "is_provisional": scene.drawn_course is None,
        "playoff_is_to_come": scene.tournament.has_points and scene.drawn_course is None,
        "tables": rounds.tables(scene, asked),
        "cross_table": cross_table(scene, asked),
        "deal_sheet": deal_sheet(scene, asked),
        "summary": gettext(tournament.system.summary),
    }
    if member and tournament.is_running and scene.my_entry is None:
        context["why_left_out"] = notices.why_left_out(tournament, member)
    return context | (_before_the_start(scene, member) if tournament.is_scheduled else {})


def _summary(scene: Scene, page: str | None, size: int) -> dict[str, Any]:
    tournament, players = scene.tournament, len(scene.entries)
    pool, prizes = _prizes(scene)
    return places.places(scene, page, size) | {
        "tournament": tournament,
        "players": players,
        "likely_field": _likely_field(tournament, players),
        "is_full": tournament.max_players is not None and players >= tournament.max_players,
        "pool": pool,
        "prizes": prizes,
    }


@shared
def _prizes(scene: Scene) -> tuple[int, list[int]]:
    return pool_and_prizes(scene.tournament, scene.entries.values())


def _before_the_start(scene: Scene, member: Member | None) -> dict[str, Any]:
    waiting_list = list(scene.tournament.waiting_list.select_related("player"))
    mine = next(
        (each for each in waiting_list if member and each.player_id == member.player_id), None
    )
    return {
        "waiting_list": waiting_list,
        "fewest_rounds": lambda: scene.tournament.system.length(scene.event),
        "my_wait": mine,
        "my_turn": mine and mine.place,
        "clash": clash(scene.tournament, len(scene.entries), member),
    }
