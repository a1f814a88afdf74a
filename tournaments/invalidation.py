"""Invalidates a tournament's cached pages when something outside it changes what they show.

Pages are rendered once for each version of a tournament. So a change to a name, a member's access,
a rating or a pair kept apart must raise the versions of the tournaments that show it.
"""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Player
from core.sockets.messages import changed_push
from core.sockets.push import publish
from tournaments.locking import topic
from tournaments.models import Entry, Tournament


def raise_versions(tournaments: QuerySet[Tournament]) -> None:
    """Raise these tournaments' versions after the commit.

    The caller may hold a player, a member or the rating list, and a tournament must be locked
    before any of those.
    """

    @transaction.atomic
    def raise_them() -> None:
        held = tournaments.select_for_update(no_key=True).order_by("pk")
        versions = dict(held.values_list("pk", "version"))
        Tournament.objects.filter(pk__in=versions).update(version=F("version") + 1)
        for pk, version in versions.items():
            publish(topic(pk), **changed_push(version + 1))

    transaction.on_commit(raise_them, robust=True)


def raise_unfinished() -> None:
    """Raise the version of every unfinished tournament that has entries.

    Ratings order their seeds, and pairs kept apart affect their planned rounds.
    """
    entered = Exists(Entry.objects.filter(tournament=OuterRef("pk")))
    raise_versions(Tournament.objects.filter(entered, ended_at=None))


def tournaments_showing(player: Player) -> QuerySet[Tournament]:
    """Return every tournament, past or future, that lists the player as entered or waiting."""
    entered, waiting = (rows.values("tournament") for rows in (player.entries, player.waits))
    return Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=waiting))
