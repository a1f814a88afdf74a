"""A club with something of everything that a backup could lose, and ways to look at it after."""

import hashlib
import json
from datetime import timedelta
from decimal import Decimal

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.conf import settings
from django.db import IntegrityError, transaction
from django.test import Client
from django.utils import timezone

from accounts import membership
from accounts.models import Member, Notice
from banks.models import Transfer
from chat.models import Room
from games.models import Table
from gorbclub.desk.members import closure
from gorbclub.models import NightlyRun
from gorbclub.ops.backups import keys
from tests.scenes import club_scenes
from tests.support import club, second_factor
from tournaments.entries import registration
from tournaments.models import Round

SECOND_FACTOR = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
AWKWARD = 'Ёжик\tв\\N "тумане"\r\n\u2028🂡 %s'
RESET_BY_A_RESTORE = ("Installation", "SweepPulse", "WebProcess")


def full_club():
    sessions = club_scenes.sessions(["Ольга"], role="organizer") | club_scenes.sessions(
        ["Анна", "Борис"]
    )
    olga, anna, boris = Member.objects.order_by("pk")
    club.member("Вера")
    second_factor.add_app(anna, SECOND_FACTOR)
    cup = club.tournament_of([], round_count=3, rotations=20, bot_pause_ms=30, table_size=3)
    registration.set_bots(cup.pk, "greedy", 6)
    club.start_now(cup.pk)
    club.rule(olga, cup, entry=cup.entries.first(), points=Decimal("-0.35"), reason=AWKWARD)
    club.play(club.table_of([anna, boris], turn_seconds=600))
    room = Room.objects.create(kind="table", subject=1)
    room.lines.create(author=anna.player, command_id="1", text=AWKWARD, by_spectator=False)
    facts = {"имя": AWKWARD, "nothing": None, "big": 2**60, "third": 1 / 3}
    for key in ("kept", "deleted"):
        notice = Notice.objects.create(member=anna, kind="approved", key=key, url="/", facts=facts)
    last_notice = notice.pk
    notice.delete()
    unplayed = club.tournament_of([])
    unplayed.rounds.create(number=1, status=Round.Status.HELD)
    assert Round.objects.count() < Round.ever_drawn.count()
    return {"session": sessions["Ольга"], "last_notice": last_notice}


def contents(leave_out=()):
    """A digest of each table, read through today's models and not as a backup reads it."""
    digests = {}
    for model in apps.get_models(include_auto_created=True):
        if model.__name__ not in (*RESET_BY_A_RESTORE, *leave_out):
            rows = model._base_manager.values()
            lines = sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)
            digests[model._meta.label] = hashlib.sha256("".join(lines).encode()).hexdigest()
    return digests


@transaction.atomic
def inspected(session):
    """Leaves no row changed."""
    found = {"contents": contents()}
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session
    found["is_signed_in"] = client.get("/admin/").status_code == 200
    factor = Authenticator.objects.get(type="totp")
    found["second_factor"] = get_adapter().decrypt(factor.data["secret"])
    found["line"] = Room.objects.get().lines.get().text
    try:
        with transaction.atomic():
            Transfer.objects.update(amount=1)
    except IntegrityError as error:
        found["ledger"] = str(error).splitlines()[0]
    found["next_notice"] = Notice.objects.create(member=factor.user, facts={}).pk
    transaction.set_rollback(True)
    return found


def leave_overnight(leave_out):
    """The members' turn ran out long ago, and so did the night."""
    long_ago = timezone.now() - timedelta(hours=9)
    table = Table.objects.filter(turn_seconds=600)
    table.update(due_at=long_ago, turn_started_at=long_ago - timedelta(minutes=11))
    NightlyRun.objects.update_or_create(pk=1, defaults={"due_at": long_ago})
    return contents(leave_out)


def start_with_another_key():
    """Returns the session with which the organizer signs in again."""
    keys.record()
    client = Client()
    client.force_login(Member.objects.get(username="Ольга"))
    return client.session.session_key


def suspend_and_close():
    olga, anna = Member.objects.order_by("pk")[:2]
    membership.set_role_or_access(anna, None, False, olga, "Table talk")
    closure.close(Member.objects.get(username="Вера"))
    return club.member("Newcomer").pk


@transaction.atomic
def accounts():
    """Leaves no row changed."""
    found = {
        "active": sorted(Member.objects.filter(is_active=True).values_list("username", flat=True))
    }
    found["closed"] = Member.objects.exclude(closed_at=None).count()
    found["next_member"] = club.member("Next").pk
    transaction.set_rollback(True)
    return found
