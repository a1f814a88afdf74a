"""How tournaments react to changes in tables, members, players and the club's settings."""

from collections.abc import Collection

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.club import house_rules_changed
from accounts.models import Club, Member, Player
from games.signals import table_closed, table_held
from tournaments import invalidation, tasks
from tournaments.entries import registration
from tournaments.models import ClubPreset, KeptApart, Match, Series, Tournament
from tournaments.past import newcomers
from tournaments.rounds import progress
from tournaments.schedule import recurring


@receiver([table_closed, table_held])
def table_stopped(table_id: int, **_signal: object) -> None:
    """Enqueue `advance` when a tournament's table closes or is held.

    The round's last table gets one at once. The other tables' results are collected once a second.
    """
    own = Match.objects.filter(table=table_id, finished_at=None, round__tournament__ended_at=None)
    found = own.values_list(
        "round", "round__tournament", "round__tournament__due_at", "table__is_held"
    )
    for round_id, tournament_id, due_at, is_held in found:
        is_coming = due_at is not None and due_at <= timezone.now() + progress.RESULTS_INTERVAL
        playing = Match.objects.filter(
            round=round_id, finished_at=None, table__closed_at=None, table__is_held=False
        )
        if not ((is_held or is_coming) and playing.exists()):
            tasks.enqueue_advance_once(tournament_id)


@receiver(post_save, sender=Member)
def member_saved(
    instance: Member, created: bool, update_fields: Collection[str] | None, **_signal: object
) -> None:
    # Wait for the commit, since a tournament is locked before a member. If this is lost, the
    # tournament's start checks again.
    if not instance.is_active:
        transaction.on_commit(lambda: registration.withdraw_suspended(instance.player), robust=True)
    if not created and (update_fields is None or "is_active" in update_fields):
        showing = invalidation.tournaments_showing(instance.player)
        invalidation.raise_versions(showing.filter(ended_at=None))


@receiver(user_logged_in)
def member_signed_in(user: Member, **_signal: object) -> None:
    newcomers.welcome(user)


@receiver(post_save, sender=Player)
def player_saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: object
) -> None:
    shown = {"name", "kind", "face", "photo_digest"}
    if not created and (update_fields is None or shown & {*update_fields}):
        invalidation.raise_versions(invalidation.tournaments_showing(instance))


@receiver([post_save, post_delete], sender=KeptApart)
def pair_changed(**_signal: object) -> None:
    invalidation.raise_unfinished()


@receiver(house_rules_changed)
def follow_clubs_rules(before: dict[str, bool], after: dict[str, bool], **_signal: object) -> None:
    """Pass the club's new rules on to whatever has yet to start, unless it has rules of its own."""
    scheduled = Tournament.objects.filter(status=Tournament.Status.SCHEDULED)
    for rows in (ClubPreset.objects.all(), Series.objects.filter(is_stopped=False), scheduled):
        held = rows.filter(**before).select_for_update(no_key=True).order_by("pk")
        rows.filter(pk__in=list(held.values_list("pk", flat=True))).update(**after)
    # The others' pages change too, since they say where they differ from the club's rules.
    invalidation.raise_versions(Tournament.objects.filter(ended_at=None))


@receiver(post_save, sender=Club)
def club_saved(instance: Club, **_signal: object) -> None:
    recurring.mark_due_for_zone(instance.time_zone)
