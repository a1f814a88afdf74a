"""The only code that writes ratings. Their lock is the last that a transaction takes."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import AuditEntry, Member
from tournaments.formats import rating
from tournaments.models import Rating, RatingChange, RatingList, Tournament
from tournaments.ratings import history


class Rows(NamedTuple):
    """Not yet saved."""

    ratings: list[Rating]
    changes: list[RatingChange]


def rate(tournament: Tournament) -> None:
    """Take in a tournament, inside the transaction that finishes it."""
    if not tournament.is_rated or not (played := history.played_in(tournament)).tables:
        return
    _lock()
    if _is_out_of_turn(tournament):
        tournament.save(update_fields=["status", "ended_at"])
        _replace_with(recomputed())
        return
    known = Rating.objects.filter(player__entries__tournament=tournament)
    made = rating.changes({each.player_id: each.skill for each in known}, played.tables)
    skills = {player: change.after for player, change in made.items()}
    _save(Rows(_ratings(skills), _changes(made, played)))


def rebuild(by: Member) -> None:
    """Forget every rating, and work them out again from the results."""
    # The long part is done first and with no lock, since on SQLite every move would wait for it.
    seen, rows = _versions(), recomputed()
    with transaction.atomic():
        rating_list = _lock()
        _replace_with(rows if _versions() == seen else recomputed())
        rating_list.rebuilt_at = timezone.now()
        rating_list.save()
        AuditEntry.objects.create(organizer=by, deed=AuditEntry.Deed.RATINGS)


def recomputed() -> Rows:
    """All that should be stored, going by the results alone."""
    played = history.everything_played()
    replayed = rating.replay({pk: each.tables for pk, each in played.items()})
    changes = [row for pk, made in replayed.changes.items() for row in _changes(made, played[pk])]
    return Rows(_ratings(replayed.skills), changes)


def _lock() -> RatingList:
    return RatingList.objects.select_for_update().get_or_create(pk=1)[0]


def _is_out_of_turn(tournament: Tournament) -> bool:
    """Whether one that ended later got in first, as it can when two servers' clocks differ."""
    at = tournament.ended_at
    later = Q(ended_at__gt=at) | Q(ended_at=at, pk__gt=tournament.pk)
    return history.rated_tournaments().filter(later).exists()


def _versions() -> list[tuple[int, int]]:
    return list(history.rated_tournaments().values_list("pk", "version"))


def _ratings(skills: Mapping[int, rating.Skill]) -> list[Rating]:
    return [Rating(player_id=player, **asdict(skill)) for player, skill in skills.items()]


def _changes(made: Mapping[int, rating.Change], played: history.Played) -> list[RatingChange]:
    return [
        RatingChange(
            entry_id=played.entries[player], mu_before=each.before.mu, **asdict(each.after)
        )
        for player, each in made.items()
    ]


def _replace_with(rows: Rows) -> None:
    Rating.objects.all().delete()
    RatingChange.objects.all().delete()
    _save(rows)


def _save(rows: Rows) -> None:
    Rating.objects.bulk_create(
        rows.ratings,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["mu", "sigma", "tables"],
    )
    RatingChange.objects.bulk_create(rows.changes)
