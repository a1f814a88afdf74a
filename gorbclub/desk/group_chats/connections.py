"""Connecting, testing and disconnecting a chat. Call the first two outside a transaction."""

from dataclasses import replace
from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

from accounts import changes, outbox
from accounts.models import AuditEntry, Club, Member
from core import rate_limits
from core.errors import Refusal
from gorbclub.desk.group_chats import channel, posts, secrets
from gorbclub.desk.group_chats.failures import Cause, ChatError
from gorbclub.desk.group_chats.services import SERVICES, Address
from gorbclub.models import GroupChat

MAX_TESTS = (20, 600)
"""(tests, seconds) for one organizer."""
_CONNECTION = ("room", "server", "encrypted_secret", "title", "site_url", "failure", "due_at")
_CHOICES = ("language", "shares")


def connect(chat: GroupChat, address: Address, title: str, by: Member) -> None:
    """Post a greeting, and store the chat only if it goes. `title` picks one of a bot's chats."""
    _count_test(by)
    if not chat.pk:
        _check_room_for_another()
    service = SERVICES[chat.service]
    try:
        room, found_title = _choose(service.rooms(address), title)
        address = replace(address, room=room)
        room = service.post(address, posts.greeting(chat), uuid4().hex) or room
    except ChatError as error:
        raise Refusal("chat_failed", str(error.cause.label)) from None
    if found_title != room or not chat.title:
        chat.title = found_title[:100]
    chat.failure, chat.due_at = "", timezone.now()
    secrets.set_address(chat, replace(address, room=room))
    _store(chat, by)


@transaction.atomic
def change(chat: GroupChat, by: Member) -> None:
    edit = _changed_choices(chat)
    GroupChat.objects.filter(pk=chat.pk).update(language=chat.language, shares=chat.shares)
    _record(_("Changed a group chat"), chat, by, edit)


def send_test(chat: GroupChat, by: Member) -> None:
    _count_test(by)
    same = GroupChat.objects.filter(pk=chat.pk, encrypted_secret=chat.encrypted_secret)
    try:
        address = secrets.address_of(chat)
        new_room = SERVICES[chat.service].post(address, posts.greeting(chat), uuid4().hex)
    except ChatError as error:
        same.update(failure=error.cause)
        raise Refusal("chat_failed", str(error.cause.label)) from None
    same.update(failure="", room=new_room or chat.room, due_at=timezone.now())
    outbox.retry_now(channel.waiting(chat.pk))


@transaction.atomic
def disconnect(chat: GroupChat, by: Member) -> None:
    outbox.drop(channel.waiting(chat.pk))
    if GroupChat.objects.filter(pk=chat.pk).delete()[0]:
        _record(_("Disconnected a group chat"), chat, by)


def _choose(rooms: dict[str, str], title: str) -> tuple[str, str]:
    """Anybody can add a bot to a chat of their own, so with several the club never guesses."""
    if not rooms:
        raise ChatError(Cause.NO_CHAT)
    named = [each for each in rooms.items() if title.casefold() in ("", each[1].casefold())]
    if len(named) != 1:
        listed = ", ".join(f"{name} ({room})" for room, name in rooms.items())
        message = _("The bot is in these chats: %(chats)s. Type the name or number of yours.")
        raise Refusal("chat_failed", message % {"chats": listed})
    return named[0]


@transaction.atomic
def _store(chat: GroupChat, by: Member) -> None:
    """Connecting a chat a second time renews it, so that it never gets each post twice."""
    Club.objects.select_for_update(no_key=True).get(pk=Club.get().pk)
    twins = GroupChat.objects.filter(service=chat.service, server=chat.server, room=chat.room)
    if twin := twins.exclude(pk=chat.pk).first():
        GroupChat.objects.filter(pk=chat.pk).delete()
        chat.pk = twin.pk
    edit = _changed_choices(chat)
    columns = {name: getattr(chat, name) for name in (*_CONNECTION, *_CHOICES)}
    if not GroupChat.objects.filter(pk=chat.pk).update(**columns):
        _check_room_for_another()
        chat.save()
    outbox.retry_now(channel.waiting(chat.pk))
    _record(_("Connected a group chat"), chat, by, edit)


def _check_room_for_another() -> None:
    if GroupChat.objects.count() >= channel.MAX_CHATS:
        raise Refusal("chat_failed", _("The club has too many chats. Disconnect one first."))


def _count_test(by: Member) -> None:
    message = _("Too many test messages. Try again in ten minutes.")
    rate_limits.enforce(f"chat-test:{by.pk}", MAX_TESTS, message=message)


def _changed_choices(chat: GroupChat) -> str:
    stored = GroupChat.objects.filter(pk=chat.pk).first()
    if stored is None:
        return ""
    old, new = (get_language_info(each.language)["name_local"] for each in (stored, chat))
    return changes.write(
        (_("Language of the posts"), old, new),
        (_("What may leave the club"), stored.get_shares_display(), chat.get_shares_display()),
    )


def _record(what: str, chat: GroupChat, by: Member, edit: str = "") -> None:
    shares = f" ({chat.get_shares_display()})" if Club.get().members_only else ""
    detail = f"{what}: {chat}{shares}"
    AuditEntry.objects.create(
        organizer=by, action=AuditEntry.Action.CLUB, detail=detail[:200], changes=edit
    )
