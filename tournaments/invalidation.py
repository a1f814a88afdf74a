"""Raises tournaments' versions for what changes outside them: names, access, ratings and pairs.

Their pages are rendered once for each version, so whatever they show must raise it.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Member, Player
from core.sockets.messages import changed_push
from core.sockets.push import publish
from tournaments.locking import topic
from tournaments.models import Entry, Tournament


def raise_versions(tournaments: QuerySet[Tournament]) -> None:
    """After the commit, since a tournament is locked before a player, a member or the ratings."""

    @transaction.atomic
    def raise_them() -> None:
        held = tournaments.select_for_update(no_key=True).order_by("pk")
        versions = dict(held.values_list("pk", "version"))
        Tournament.objects.filter(pk__in=versions).update(version=F("version") + 1)
        for pk, version in versions.items():
            publish(topic(pk), **changed_push(version + 1))

    transaction.on_commit(raise_them, robust=True)


def raise_unfinished(**_signal: object) -> None:
    """For ratings, which order the seeds, and pairs kept apart, which shape the planned rounds."""
    entered = Exists(Entry.objects.filter(tournament=OuterRef("pk")))
    raise_versions(Tournament.objects.filter(entered, ended_at=None))


def player_saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: object
) -> None:
    if not created and (update_fields is None or {"name", "kind"} & {*update_fields}):
        raise_versions(_events_of(instance))


def member_saved(
    instance: Member, created: bool, update_fields: Collection[str] | None, **_signal: object
) -> None:
    if not created and (update_fields is None or "is_active" in update_fields):
        raise_versions(_events_of(instance.player).filter(ended_at=None))


def _events_of(player: Player) -> QuerySet[Tournament]:
    entered, waiting = (rows.values("tournament") for rows in (player.entries, player.waits))
    return Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=waiting))
