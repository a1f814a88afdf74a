"""Conditions that several of the control room's actions check."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.errors import Refusal
from games.models import Table
from tournaments.models import Match, Tournament, current_matches


def check_not_paused(tournament: Tournament) -> None:
    if tournament.paused_at:
        raise Refusal("all_paused", _("The whole tournament is paused. Resume it first."))


def check_playing(tournament: Tournament, match: Match | None) -> None:
    if match and not in_play(tournament).filter(match=match).exists():
        raise Refusal("not_playing", _("That table is not playing."))


def in_play(tournament: Tournament, match: Match | None = None) -> QuerySet[Table]:
    """Return the round's open tables, or only that of `match`, which must be playing."""
    check_playing(tournament, match)
    tables = Table.objects.filter(match__in=current_matches(tournament), closed_at=None)
    return tables.filter(match=match) if match else tables
