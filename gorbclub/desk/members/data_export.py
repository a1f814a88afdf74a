"""Everything that is a member's own, as JSON.

Each section lists its fields, so none can leak, under keys that stay when a column is renamed.
"""

import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from accounts import notices
from accounts.emails import addresses
from accounts.models import AuditEntry, Club, Member, Player
from accounts.notices import topics
from accounts.sign_in import second_factor
from banks import ledger
from chat.models import Line, Mute, Report
from core import streaming
from games.models import Contribution, Hand, TableInvitation
from gorbclub.web.statements.lines import lines_of
from gorbclub.web.statements.owners import with_owners
from tournaments.models import Call, Entry, RatingChange, Ruling, Tournament
from tournaments.models.tournaments import HIDDEN
from tournaments.seasons.leaderboards import rows_of

M = TypeVar("M", bound=Model)
Rows = Iterator[dict[str, Any]]
FORMAT = "gorb-member/1"
BATCH = 200
MAX_DOWNLOADS = (10, 600)
"""(downloads, seconds) for one member."""
OWN_ACTIONS = [
    AuditEntry.Action.APPROVED,
    AuditEntry.Action.CLAIMED,
    AuditEntry.Action.CLAIM_DECLINED,
    AuditEntry.Action.CLAIM_UNDONE,
    AuditEntry.Action.WALK_IN,
    AuditEntry.Action.ADMITTED,
    AuditEntry.Action.CHECK_IN,
    AuditEntry.Action.BACK,
    AuditEntry.Action.SIGN_IN_LINK,
    AuditEntry.Action.LINK_CONFIRMED,
    AuditEntry.Action.LINK_USED,
    AuditEntry.Action.TAKEN_BACK,
    AuditEntry.Action.RESET_LINK,
    AuditEntry.Action.SECOND_FACTOR,
    AuditEntry.Action.ACCESS,
    AuditEntry.Action.DECLARED,
    AuditEntry.Action.LABELLED,
    AuditEntry.Action.UNLABELLED,
    AuditEntry.Action.RENAMED,
    AuditEntry.Action.NAME_CHANGED,
    AuditEntry.Action.FULL_NAME,
    AuditEntry.Action.PHOTO_REMOVED,
    AuditEntry.Action.MERGED,
    AuditEntry.Action.DATA_EXPORT,
    AuditEntry.Action.CHIPS,
    AuditEntry.Action.REMOVAL,
    AuditEntry.Action.LINE_REMOVED,
]
"""The audit entries to export. Others can name a second person, as keeping two apart does."""


def as_file(request: HttpRequest, parts: Iterator[str]) -> StreamingHttpResponse:
    name = f"gorbclub-{timezone.localdate()}.json"
    return streaming.attachment(request, map(str.encode, parts), name, "application/json")


def json_chunks(member: Member) -> Iterator[str]:
    """One JSON object, a batch of rows at a time."""
    player = member.player
    records = player.records()
    sections = {
        "merged_records": _columns(
            Member.objects.filter(player__merged_into=player),
            name="username",
            full_name="full_name",
            email="email",
            joined_at="joined_at",
            last_sign_in="last_login",
            merged_at="closed_at",
        ),
        "statement": _statement(player),
        "tournaments": _tournaments(player),
        "waiting_lists": _columns(player.waits.all(), tournament="tournament__name"),
        "results": _results(player),
        "seasons": _seasons(player),
        "ratings": _ratings(player),
        "rulings": _rulings(player),
        "calls": _columns(
            Call.objects.filter(entry__player__in=records),
            tournament="entry__tournament__name",
            at="at",
            text="text",
            answer="answer",
        ),
        "account_history": _columns(
            AuditEntry.objects.filter(player__in=records, action__in=OWN_ACTIONS),
            at="at",
            action="action",
            detail="detail",
            changes="changes",
            reason="reason",
        ),
        "chat": _columns(
            Line.objects.filter(author__in=records),
            at="said_at",
            room="room__kind",
            text="text",
            removed="is_removed",
        ),
        "chat_reports": _columns(
            Report.objects.filter(reporter__in=records), at="at", status="status"
        ),
        "muted": _columns(Mute.objects.filter(listener=player), name="muted__name"),
        "invitations_sent": _columns(
            TableInvitation.objects.filter(sender=player),
            at="sent_at",
            name="recipient__name",
            declined="is_declined",
        ),
        "invitations_received": _columns(
            TableInvitation.objects.filter(recipient=player),
            at="sent_at",
            name="sender__name",
            declined="is_declined",
        ),
        "tokens": _columns(member.tokens.all(), name="name", at="made_at", last_used_at="used_at"),
        "devices": (
            {
                "service": each.service,
                "time_zone": each.time_zone,
                "at": each.made_at,
                "renewed_at": each.renewed_at,
            }
            for each in _each(member.push_subscriptions.all())
        ),
        "opened_by_links": _columns(member.handovers.all(), at="at", email_before="email"),
        "idempotency_keys": _columns(member.idempotency_keys.all(), at="made_at"),
        "notices": _notices(member),
        "randomness_sent": _columns(
            Contribution.objects.filter(player__in=records),
            commitment="commitment",
            randomness="randomness",
        ),
        "hands": _hands(player),
        "reviews": _reviews(player),
    }
    yield f'{{"format": "{FORMAT}",\n"account": {_json(_account(member))}'
    for name, rows in sections.items():
        yield f',\n"{name}": ['
        separator = "\n"
        while batch := list(islice(rows, BATCH)):
            yield separator + ",\n".join(map(_json, batch))
            separator = ",\n"
        yield "]"
    yield "}\n"


def _account(member: Member) -> dict[str, Any]:
    picture = member.player.avatar_source()
    return {
        "club": Club.get().name,
        "downloaded_at": timezone.now(),
        "name": member.username,
        "full_name": member.full_name,
        "email": member.email,
        "email_confirmed": bool(addresses.confirmed_address(member)),
        "email_to_confirm": addresses.unconfirmed_address(member),
        "face": member.player.face,
        "photo_webp_base64": b64encode(picture).decode() if isinstance(picture, bytes) else None,
        "role": member.role,
        "bot": member.player.is_program,
        "language": member.language,
        "joined_at": member.joined_at,
        "last_sign_in": member.last_login,
        "two_step_sign_in": second_factor.is_on(member),
        "chips": ledger.balance(member.player.wallet_id),
        **topics.summary(member),
    }


def _statement(player: Player) -> Rows:
    wallets = player.wallets()
    transfers = with_owners(ledger.transfers_of(*wallets)).select_related("posting__audit_entry")
    for line in chain.from_iterable(lines_of(batch, wallets) for batch in _batches(transfers)):
        yield {
            "at": line.posting.created_at,
            "reason": line.posting.reason,
            "change": line.change,
            "balance": line.balance,
            "tournament": line.about.name if isinstance(line.about, Tournament) else None,
            "note": line.note,
        }


def _tournaments(player: Player) -> Rows:
    return _columns(
        Entry.objects.filter(player__in=player.records()).exclude(tournament__status=HIDDEN),
        name="tournament__name",
        starts_at="tournament__starts_at",
        status="tournament__status",
        imported="tournament__is_imported",
        joined_at="joined_at",
        paid="paid",
        left_at="retired_at",
        place="place",
        prize="prize",
    )


def _results(player: Player) -> Rows:
    """The results as they were played. Any correction is among the rulings."""
    return _columns(
        player.placings.filter(match__finished_at__isnull=False),
        tournament="round__tournament__name",
        round="round__number",
        table_number="match__number",
        shootout="is_shootout",
        chair="chair",
        place="place",
        absent="absent",
        net="chips",
        tricks="tricks",
        hands_won="hands_won",
    )


def _seasons(player: Player) -> Rows:
    for season, row in rows_of(player):
        yield {"season": season.name, "place": row.place, "points": float(row.points)}


def _ratings(player: Player) -> Rows:
    return _columns(
        RatingChange.objects.filter(entry__player=player),
        tournament="entry__tournament__name",
        at="entry__tournament__ended_at",
        rating_before="mu_before",
        rating="mu",
        uncertainty="sigma",
        tables_played="tables",
    )


def _rulings(player: Player) -> Rows:
    matches = player.placings.values("match")
    direct = Ruling.objects.filter(Q(entry__player=player) | Q(match__in=matches)).values("pk")
    return _columns(
        Ruling.objects.filter(Q(pk__in=direct) | Q(reverses__in=direct)),
        id="id",
        at="at",
        tournament="tournament__name",
        round="match__round__number",
        table_number="match__number",
        kind="kind",
        points="points",
        results="results",
        reason="reason",
        reverses_id="reverses",
    )


def _reviews(player: Player) -> Rows:
    return _columns(
        player.reviews.filter(finished_at__isnull=False),
        at="asked_at",
        hand_at="hand__dealt_at",
        your_seat="seat",
        counts_towards_luck="is_counted",
        net_in_antes="result",
        cards_worth_in_antes="cards",
        choices_cost_in_antes="given_up",
        decisions="judged",
    )


def _notices(member: Member) -> Rows:
    for notice in _each(member.notices.all()):
        yield {"at": notice.at, "text": notices.text_of(notice), "read": notice.is_read}


def _hands(player: Player) -> Rows:
    """Table codes are left out: a file gets passed on, and a code opens a private table."""
    seats = set(player.seats.values_list("pk", flat=True))
    hands = Hand.objects.shown().filter(table__in=player.seats.values("table"))
    for batch in _batches(hands.select_related("commitment")):
        sent = Contribution.sent_for(hand.commitment_id for hand in batch)
        for hand in batch:
            for number, seat in enumerate(hand.seat_ids):
                if seat in seats:
                    record = hand.export(sent[hand.commitment_id])
                    yield {"at": hand.dealt_at, "your_seat": number, "record": record}


def _columns(rows: QuerySet[Any], /, **columns: str) -> Rows:
    values, last = rows.order_by("pk").values_list("pk", *columns.values()), 0
    while batch := list(values.filter(pk__gt=last)[:BATCH]):
        yield from (dict(zip(columns, row[1:], strict=True)) for row in batch)
        last = batch[-1][0]


def _each(rows: QuerySet[M]) -> Iterator[M]:
    return chain.from_iterable(_batches(rows))


def _batches(rows: QuerySet[M]) -> Iterator[list[M]]:
    """Page by primary key, since a slow download would hold a cursor open."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield batch
        last = batch[-1].pk


def _json(value: object) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def _plain(value: datetime | Decimal) -> str | float:
    return float(value) if isinstance(value, Decimal) else timezone.localtime(value).isoformat()
