"""The querysets that list tournaments, and the context of a tournament's page."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain, islice
from typing import Any

from django.db.models import Count, Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Member, Player
from tournaments import notices
from tournaments.models import Entry, Tournament
from tournaments.models.terms import MAX_ENTRIES
from tournaments.pages import entry_panel
from tournaments.pages.own_tournaments import own_tournaments
from tournaments.pages.public_state import PublicState
from tournaments.pages.sections import Sections

FACES = 3


def with_player_counts() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(players=entry_count(OuterRef("pk")))


def entry_count(tournament: OuterRef, *conditions: Q) -> Subquery:
    """Count a tournament's entries in a subquery, which runs only for the rows that are shown.

    A join would count the entries of every tournament before sorting.
    """
    entries = Entry.objects.filter(*conditions, tournament=tournament)
    return Subquery(entries.values(count=Func("pk", function="COUNT")), IntegerField())


def on_the_calendar() -> QuerySet[Tournament]:
    """Return the running tournaments, followed by the scheduled ones."""
    live = [Tournament.Status.RUNNING, Tournament.Status.SCHEDULED]
    return with_player_counts().filter(status__in=live).order_by("status", "starts_at")


def calendar_cards(limit: int | None = None) -> list[Tournament]:
    """Return the calendar, with each tournament's `prize_pool` and first entrants' `faces`.

    Its two queries read no more than three entries of each into memory, however many there are.
    """
    entries = Entry.objects.filter(tournament=OuterRef("pk"))
    paid = Subquery(entries.values(total=Func("paid", function="SUM")), IntegerField())
    entrants = entries.order_by("pk").values("player")
    firsts = {f"entrant_{at}": Subquery(entrants[at : at + 1]) for at in range(FACES)}
    pool = Coalesce(paid, 0) + F("added_prize")
    cards: list[Any] = list(on_the_calendar().annotate(prize_pool=pool, **firsts)[:limit])
    ids = {card.pk: [*filter(None, (getattr(card, name) for name in firsts))] for card in cards}
    players = Player.objects.in_bulk({*chain.from_iterable(ids.values())})
    for card in cards:
        card.faces = [players[pk] for pk in ids[card.pk] if pk in players]
    return cards


def past() -> QuerySet[Tournament]:
    """Return the tournaments that have ended, except those cancelled with no entries."""
    entered = Exists(Entry.objects.filter(tournament=OuterRef("pk")))
    return (
        with_player_counts()
        .filter(entered)
        .filter(ended_at__isnull=False)
        .order_by("-ended_at", "-pk")
    )


def clash(tournament: Tournament, players: int, member: Member | None) -> Tournament | None:
    """Return another of the member's tournaments that may overlap with this one."""
    if not (others := own_tournaments(member).entered - {tournament.pk}):
        return None
    ends_at = _expected_end(tournament, players)
    near = Tournament.objects.filter(pk__in=others, starts_at__lt=ends_at)
    earlier = near.annotate(players=Count("entries")).order_by("starts_at")
    return next((t for t in earlier if _expected_end(t, t.players) > tournament.starts_at), None)


def _expected_end(tournament: Tournament, players: int) -> datetime:
    ends_at = tournament.starts_at + tournament.estimated_length(_likely_field(tournament, players))
    return max(ends_at, timezone.now())


def _likely_field(tournament: Tournament, players: int) -> int:
    """Return the number of players on which to base the estimate of the length.

    It is at least a full table, or the first to join would be told of too short an evening.
    """
    if not tournament.is_scheduled:
        return players
    full_table = min(tournament.table_size, tournament.max_players or MAX_ENTRIES)
    return max(players, tournament.min_players, full_table)


def detail_context(
    public: PublicState, member: Member | None, query: Mapping[str, str]
) -> dict[str, Any]:
    """Return the context of a tournament's page. `query` selects rounds and pages."""
    tournament, players = public.tournament, len(public.entries)
    context: dict[str, Any] = {
        "public": public,
        "tournament": tournament,
        "players": players,
        "is_full": tournament.max_players is not None and players >= tournament.max_players,
        "has_places": public.has_places,
    }
    entry, wait = public.entry_of(member.player_id if member else None), None
    if member and tournament.is_scheduled:
        wait = None if entry else member.player.waits.filter(tournament=tournament).first()
        context["clash"] = clash(tournament, players, member)
    if member and tournament.is_running and entry is None:
        context["why_left_out"] = notices.why_left_out(tournament, member)
    sections = Sections(public, query, entry, wait)
    return context | {
        "my_entry": entry,
        "my_wait": wait,
        "my_turn": wait and wait.place,
        "my_participation": entry_panel.participation(public, entry),
        "my_call": entry_panel.call(public, entry),
        "my_standing": entry and public.in_order[public.index_of[entry.pk]],
        "is_provisional": public.drawn_bracket is None,
        "shows_bracket": tournament.is_running and public.drawn_bracket is not None,
        "pool": public.prizes[0],
        "faces": [each.player for each in islice(public.entries.values(), FACES)],
        "sections": {
            "podium": sections.podium(),
            "story": sections.story(),
            "announcements": sections.announcements(),
            "halves": sections.halves(),
            "standings": sections.standings(),
            "waiting_list": sections.waiting_list(),
            "tables": sections.tables(),
            "cross_table": sections.cross_table(),
            "deals": sections.deals(),
            "terms": sections.terms(_likely_field(tournament, players)),
        },
    }
