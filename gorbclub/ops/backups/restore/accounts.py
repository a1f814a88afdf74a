"""A restore undoes play, but keeps members' accounts and access as the previous club had them.

Every column of `Member` is carried forward, so a new column needs no change here. Add a new table
that belongs to a member to `MEMBER_TABLES`, and to `_end_links` too if its rows grant access.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from allauth.mfa.models import Authenticator
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Model

from accounts.emails import account_emails
from accounts.models import (
    Application,
    AuditEntry,
    Club,
    Delivery,
    FormerName,
    Handover,
    Invitation,
    LinkCode,
    MailServer,
    Member,
    MergeRequest,
    Notice,
    Photo,
    Player,
    PushSubscription,
    Recipient,
    SignInLink,
    Token,
    TopicChoice,
)
from accounts.models.members import new_link_salt
from accounts.signup import claims
from accounts.signup.notices import APPLIED
from accounts.visitors import GUEST_KEY
from games.lifecycle import practice
from games.lifecycle.closing import close_now
from gorbclub.desk.members import avatars, closure
from gorbclub.desk.merging import consent
from gorbclub.models import GroupChat
from gorbclub.ops.backups import keys
from gorbclub.ops.backups.restore import deliveries
from tournaments.entries import registration

MEMBER_TABLES: dict[type[Model], str] = {
    Authenticator: "user",
    FormerName: "member",
    Handover: "member",
    MergeRequest: "member",
    TopicChoice: "member",
    PushSubscription: "member",
    Recipient: "member",
    SignInLink: "member",
    Token: "member",
}
"""Each model with the field that names its owner. A member gets exactly the rows that they had."""
WHOLE_TABLES: tuple[type[Model], ...] = (Application, Invitation, LinkCode, MailServer, GroupChat)
CLUB_SETTINGS = ("joining", "members_only")

Action = AuditEntry.Action
ACTIONS = (
    Action.ACCESS,
    Action.CLOSED,
    Action.CLOSED_FOR,
    Action.RENAMED,
    Action.NAME_CHANGED,
    Action.FULL_NAME,
    Action.PHOTO_REMOVED,
    Action.SECOND_FACTOR,
    Action.RESET_LINK,
    Action.SIGN_IN_LINK,
    Action.LINK_USED,
    Action.CLAIMED,
    Action.CLAIM_DECLINED,
    Action.CLAIM_UNDONE,
    Action.INVITED,
    Action.UNINVITED,
    Action.LINK_CONFIRMED,
    Action.TAKEN_BACK,
    Action.MAIL_SET_UP,
    Action.MAIL_APPROVED,
    Action.MAIL_OFF,
)
"""The audit log's entries about accounts, which are carried forward with them."""

_COUNTED_COLUMNS = {
    "is_active": "suspensions made or lifted",
    "role": "roles",
    "password": "passwords",
    "email": "addresses",
    "username": "names",
}


@dataclass(frozen=True)
class Accounts:
    """The accounts of the previous club, read before it is replaced."""

    members: list[Member]
    rows: dict[type[Model], list[Any]]
    sessions: list[Session]
    audit: list[AuditEntry]
    club_settings: dict[str, Any]
    deliveries: list[Delivery]
    photos: dict[int, bytes]
    """By player. They are carried forward, so that none that was removed comes back."""

    @classmethod
    def read(cls) -> Self:
        return cls(
            list(Member.objects.select_related("player")),
            {model: list(model._base_manager.all()) for model in (*MEMBER_TABLES, *WHOLE_TABLES)},
            list(Session.objects.all()),
            list(AuditEntry.objects.filter(action__in=ACTIONS).order_by("pk")),
            dict(Club.objects.values(*CLUB_SETTINGS).first() or {}),
            list(Delivery.objects.all()),
            {each.pk: bytes(each.content) for each in Photo.objects.all()},
        )

    def paired(self) -> list[tuple[Member, Member]]:
        """Return each member of both clubs, as restored and as in the previous club."""
        # The id alone is not enough, because a restore by 1.0.0 reused ids.
        restored = {(m.pk, m.joined_at): m for m in Member.objects.select_related("player")}
        pairs = ((restored.get((each.pk, each.joined_at)), each) for each in self.members)
        return [(then, now) for then, now in pairs if then]


def close_again(later: Accounts) -> int:
    """Close the accounts that were closed after the backup, and return how many.

    A member who asks to close an account waits for their table or tournament to end. A restore
    cannot wait, so it takes them out of both.
    """
    closed = [
        (then, now) for then, now in later.paired() if _is_erased(now) and not _is_erased(then)
    ]
    for member, now in closed:
        if table := practice.unfinished(member.player_id):
            close_now(table.pk)
        for tournament in list(closure.tournaments_of(member)):
            if tournament.is_scheduled:
                registration.withdraw(tournament.pk, member.player)
            else:
                registration.retire(tournament.pk, member.player, for_good=True)
        closure.erase(member, now.username)
    return len(closed)


def _is_erased(member: Member) -> bool:
    """A record that was merged away is closed too, but keeps its name until the person leaves."""
    is_only_merged = member.player.merged_into_id and not member.name_fingerprint
    return bool(member.closed_at) and not is_only_merged


def _undo_merges(pairs: list[tuple[Member, Member]], later: list[Member]) -> int:
    """Reopen, in memory, the records that were merged after the backup, and return how many.

    Each has its results back. It has no sign-in, and is suspended if the person now is.
    """
    by_player = {now.player_id: (then, now) for then, now in pairs}
    is_active = {each.player_id: each.is_active for each in later}
    undone = 0
    for then, now in pairs:
        if (into := now.player.merged_into_id) and not (then.closed_at or _is_erased(now)):
            now.closed_at, now.is_active = None, is_active[into]
            undone += 1
            kept = by_player.get(into)
            if kept is None or kept[0].username == now.username:  # their names were swapped
                for old, new in filter(None, [(then, now), kept]):
                    new.username, new.player.key = old.username, old.player.key
    return undone


def carry_forward(later: Accounts) -> Counter[str]:
    """Copy the previous club's accounts over the restored ones. Return a count of each change."""
    changes = Counter({"closed accounts": close_again(later)})
    # A record that is merged in the backup has nothing left to sign in to.
    pairs = [
        (then, now)
        for then, now in later.paired()
        if now.player.merged_into_id or not then.player.merged_into_id
    ]
    changes["merges undone"] = _undo_merges(pairs, later.members)
    known = {now.pk for _, now in pairs}
    columns = {each.attname for each in Member._meta.concrete_fields} - {"id", "username"}
    for then, now in pairs:
        differing = {name for name in columns if getattr(then, name) != getattr(now, name)}
        if differing:
            Member.objects.filter(pk=now.pk).update(**{n: getattr(now, n) for n in differing})
        if not now.closed_at:
            differing |= {"username"} if then.username != now.username else set()
            changes.update(words for name, words in _COUNTED_COLUMNS.items() if name in differing)
    _rename([(then, now) for then, now in pairs if then.username != now.username])
    for then, now in pairs:
        if then.player.avatar_url != now.player.avatar_url and not now.player.merged_into_id:
            avatars.store(then.player, later.photos.get(now.player_id, now.player.face))

    factors = set(Authenticator.objects.filter(user__in=known).values_list("user", "pk"))
    factors ^= {(each.user_id, each.pk) for each in later.rows[Authenticator]}
    changes["second factors"] = len({member for member, _ in factors} & known)
    working = [token.digest for token in later.rows[Token]]
    changes["revoked tokens"] = len(
        set(Token.objects.filter(member__in=known).values_list("digest", flat=True)) - {*working}
    )
    for model, owner in MEMBER_TABLES.items():
        model._base_manager.filter(**{f"{owner}__in": known}).delete()
        _insert(model, [row for row in later.rows[model] if _refers_only_to(row, known)])
    for model in WHOLE_TABLES:
        model._base_manager.all().delete()
        _insert(model, [row for row in later.rows[model] if _refers_only_to(row, known)])
    waiting = [str(application.pk) for application in later.rows[Application]]
    Notice.objects.filter(kind=APPLIED.name).exclude(key__in=waiting).delete()
    claims.clear_notices()
    deliveries.carry_forward(later.deliveries, known)
    changes["ended sessions"] = _carry_sessions(later.sessions, known)
    _carry_audit(later.audit, known, {now.player_id for _, now in pairs})
    Club.objects.update(**later.club_settings, mail_server=MailServer.objects.first())
    for then, now in pairs:
        if then.is_active and not now.is_active:
            registration.withdraw_suspended(then.player)
    return +changes


def end_every_sign_in() -> None:
    """End every session, token and link, when it is unknown which were revoked since the backup."""
    Session.objects.all().delete()
    Token.objects.all().delete()
    PushSubscription.objects.all().delete()
    _end_links()


def _end_links() -> None:
    SignInLink.objects.all().delete()
    LinkCode.objects.all().delete()
    Handover.objects.all().delete()
    consent.delete(MergeRequest.objects.all())
    Invitation.objects.update(is_revoked=True)
    claims.drop_all()  # any of them may have been declined since
    account_emails.stored().delete()
    Recipient.objects.update(new_email="")
    members = [
        Member(pk=pk, link_salt=new_link_salt())
        for pk in Member.objects.values_list("pk", flat=True)
    ]
    Member.objects.bulk_update(members, ["link_salt"], batch_size=200)


def _insert(model: type[Model], rows: list[Any]) -> None:
    # A conflicting row belongs to a member who is only in the backup, and they keep it.
    model._base_manager.bulk_create(rows, ignore_conflicts=True)


def _refers_only_to(row: Model, members: set[int]) -> bool:
    fields = [each for each in row._meta.concrete_fields if each.related_model is Member]
    return all(
        getattr(row, each.attname) in members for each in fields if getattr(row, each.attname)
    )


def _rename(pairs: list[tuple[Member, Member]]) -> None:
    """Rename through temporary names, since members may have swapped theirs."""
    others = Player.objects.exclude(pk__in=[then.player_id for then, _ in pairs])
    taken = set(others.values_list("key", flat=True))
    free = [(then, now) for then, now in pairs if now.player.key not in taken]
    if len(free) < len(pairs):
        _rename(free)
        return
    for names in ([f"#{now.pk}" for _, now in pairs], [now.username for _, now in pairs]):
        for (member, _), name in zip(pairs, names, strict=True):
            member.player.name = name
            member.player.save()
            Member.objects.filter(pk=member.pk).update(username=name)


def _carry_sessions(later: list[Session], members: set[int]) -> int:
    """Carry the sessions forward, and return how many of the backup's had ended."""
    ours, ended = {str(pk) for pk in members}, 0
    live = {session.pk for session in later}
    for session in Session.objects.all():
        contents = keys.decode_session(session) or {}
        member = contents.get(SESSION_KEY)
        if member in ours or not (member or contents.get(GUEST_KEY)):
            ended += member in ours and session.pk not in live
            session.delete()
    _insert(Session, [s for s in later if (keys.decode_session(s) or {}).get(SESSION_KEY) in ours])
    return ended


def _carry_audit(later: list[AuditEntry], members: set[int], players: set[int]) -> None:
    present = set(
        AuditEntry.objects.filter(action__in=ACTIONS).values_list("at", "action", "player")
    )
    for entry in later:
        is_new = (entry.at, entry.action, entry.player_id) not in present
        if is_new and _refers_only_to(entry, members) and entry.player_id in {None, *players}:
            entry.pk = None
            entry.save(force_insert=True)
