"""Telling members things. A notice is a row, written in the transaction of what it tells.

An app declares each kind once, in a module that is imported at start-up:

    FINED = notices.declare("fined", gettext_lazy("A penalty in “%(name)s”."), Topic.RESULTS)
    notices.send(FINED, [player_id], f"ruling:{pk}", tournament.get_absolute_url(), name=name)
"""

import json
import logging
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from accounts.emails import addresses
from accounts.models import Member, Notice, OptOut, Recipient, Topic
from core.db import bulk

logger = logging.getLogger(__name__)

Facts = Mapping[str, Any]
"""Stored as JSON, so a moment or a decimal comes back as a string."""


@dataclass(frozen=True)
class Kind:
    name: str
    wording: StrOrPromise | Callable[[Facts], str]
    topic: Topic | None
    still_holds: Callable[[Notice], bool]


KINDS: dict[str, Kind] = {}


def declare(
    name: str,
    wording: StrOrPromise | Callable[[Facts], str],
    topic: Topic | None = None,
    still_holds: Callable[[Notice], bool] = lambda notice: True,
) -> Kind:
    """`wording` is plain text: a lazy string with `%(fact)s` in it, or a function of the facts.

    With no `topic` the kind is never emailed. `still_holds` is asked just before a letter goes.
    """
    assert name not in KINDS, f"two kinds of notice are called {name}"
    KINDS[name] = Kind(name, wording, topic, still_holds)
    return KINDS[name]


def send(kind: Kind, players: Iterable[int], key: str, url: str, /, **facts: Any) -> None:
    """Tell each member among `players`, once for each kind and `key`. `url` is a path."""
    send_each(kind, dict.fromkeys(players, facts), key, url)


def send_to_organizers(kind: Kind, key: str, url: str, /, **facts: Any) -> None:
    organizers = Member.objects.organizers()
    send(kind, organizers.values_list("player", flat=True), key, url, **facts)


def send_each(kind: Kind, facts_by_player: Mapping[int, Facts], key: str, url: str) -> None:
    """Like `send`, where each player has facts of their own."""
    if not facts_by_player:
        return
    opted_out = OptOut.objects.filter(member=OuterRef("pk"), topic=kind.topic or "")
    members = Member.objects.filter(player__in=facts_by_player, closed_at=None).annotate(
        takes_letters=addresses.CONFIRMED & Q(is_active=True) & ~Exists(opted_out)
    )
    told = list(members.order_by("pk").values_list("pk", "player", "takes_letters"))
    # As they will be read back, which is also all that `bulk` can store.
    as_json = json.dumps([facts_by_player[player] for _, player, _ in told], cls=DjangoJSONEncoder)
    now, notices = timezone.now(), []
    for (member, _, takes_letters), facts in zip(told, json.loads(as_json), strict=True):
        notice = Notice(member_id=member, kind=kind.name, key=key, url=url, facts=facts, at=now)
        if kind.topic and settings.SENDS_MAIL and takes_letters:
            notice.letter, notice.due_at = Notice.EmailStatus.PENDING, now
        notices.append(notice)
    bulk.insert_missing(notices)


def text_of(notice: Notice) -> str:
    """In the language and the time zone that are active."""
    try:
        wording = KINDS[notice.kind].wording
        return wording(notice.facts) if callable(wording) else str(wording) % notice.facts
    except (KeyError, TypeError, ValueError):  # an old row must not take the whole list down
        logger.exception("Notice %s, of the kind %s, has no wording", notice.pk, notice.kind)
        return gettext("There is news for you.")


def unread(players: Collection[int]) -> dict[int, int]:
    """By player, for those who have any."""
    notices = Notice.objects.filter(member__player__in=players, is_read=False)
    return dict(notices.values_list("member__player").annotate(Count("pk")))


def mark_read(member: Member, notices: Iterable[Notice]) -> None:
    if fresh := [notice.pk for notice in notices if not notice.is_read]:
        member.notices.filter(pk__in=fresh).update(is_read=True)


def topics_for(member: Member) -> list[Topic]:
    return [topic for topic in Topic if topic != Topic.DESK or member.is_organizer]


def wanted_topics(member: Member) -> list[Topic]:
    unwanted = set(member.opt_outs.values_list("topic", flat=True))
    return [topic for topic in topics_for(member) if topic not in unwanted]


def choose_topics(member: Member, wanted: Collection[str]) -> None:
    set_topics(member, {topic: topic in wanted for topic in topics_for(member)})


@transaction.atomic
def set_topics(member: Member, is_wanted: Mapping[str, bool]) -> None:
    """Topics that are not named stay as they are."""
    member.opt_outs.filter(topic__in=[topic for topic in is_wanted if is_wanted[topic]]).delete()
    opt_out(member, [Topic(topic) for topic in is_wanted if not is_wanted[topic]])


def opt_out(member: Member, topics: Iterable[Topic]) -> None:
    rows = [OptOut(member=member, topic=topic) for topic in topics]
    OptOut.objects.bulk_create(rows, ignore_conflicts=True)


def forget(member: Member) -> None:
    """For an account that is closed."""
    member.notices.all().delete()
    member.account_emails.all().delete()
    member.opt_outs.all().delete()
    Recipient.objects.filter(member=member).delete()
