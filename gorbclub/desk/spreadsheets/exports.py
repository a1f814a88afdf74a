"""The spreadsheets that can be exported: members, standings and the ledger."""

from collections.abc import Iterator
from datetime import tzinfo
from fractions import Fraction

from django.db.models import Max
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.alphabet import alphabetical
from accounts.models import AuditEntry, Member, Player
from banks.models import Account, Currency, Reason, Transfer
from banks.pagination import Cursor, TransferSelection
from gorbclub.desk.spreadsheets import writers
from gorbclub.desk.spreadsheets.writers import Format, Spreadsheet, Value
from gorbclub.web.statements.owners import table_label
from tournaments.formats.ranking import Criterion
from tournaments.models import Tournament
from tournaments.pages.public_state import public_state_of
from tournaments.pages.standings_table import Row, standings_context

_LEDGER_BATCH = 2000
_OWNER_NAMES = ("player__name", "seat__player__name", "tournament__name")


def members() -> Spreadsheet:
    """Export the members. The headings are not translated, because programs read them."""
    current = Member.objects.filter(closed_at=None)
    found = current.values_list(
        "username", "full_name", "email", "player__wallet__balance", "player__kind"
    )
    rows = [
        (username, name, email.lower(), chips, "yes" if kind == Player.Kind.PROGRAM else "")
        for username, name, email, chips, kind in found
    ]
    rows.sort(key=lambda row: alphabetical(row[0]))
    headings = ["username", "name", "email", "chips", "bot"]
    return Spreadsheet(capfirst(_("members")), headings, rows, lambda: len(rows))


def standings(tournament: Tournament) -> Spreadsheet:
    """Export the standings as the tournament's page has them, without a duplicate round in play."""
    public = public_state_of(tournament)
    rounds = [n for n in range(1, len(public.state.rounds) + 1) if public.is_for_points(n)]
    shown = standings_context(public, None, size=len(public.entries) + 1)
    rows: list[Row] = shown["rows"]  # type: ignore[assignment]
    columns: dict[str, list[Value]] = {
        _("Place"): [row.place if public.has_places else None for row in rows],
        _("Player"): [_name_of(row.standing.entry.player) for row in rows],
    }
    if shown["has_stages"]:
        columns[_("Reached")] = [str(row.stage) for row in rows]
    if tournament.has_points:
        columns[_("Points")] = [_figure(row.standing.points) for row in rows]
        columns[_("Penalty or bonus")] = [_figure(row.standing.adjustment) for row in rows]
    # Each of `ranking.TIE_BREAKS` but the lot needs a column here.
    tie_breaks = {_("opponents' points"): Criterion.OPPONENTS}
    if tournament.format_rules.shares_deals:
        tie_breaks[_("chips against par")] = Criterion.NET
    else:
        tie_breaks |= {_("net chips"): Criterion.NET, _("hands won"): Criterion.HANDS_WON}
    for heading, criterion in tie_breaks.items():
        columns[capfirst(heading)] = [_figure(row.standing.merits[criterion]) for row in rows]
    columns[_("Prize")] = [row.standing.entry.prize for row in rows]
    for number in rounds:
        scores = (row.standing.score_in(number) for row in rows)
        heading = _("Round %(number)s") % {"number": number}
        columns[heading] = [_figure(score.points if score else None) for score in scores]
    lines = list(zip(*columns.values(), strict=True))
    return Spreadsheet(_("Standings"), list(columns), lines, lambda: len(lines))


def _figure(number: Fraction | int | None) -> int | float | None:
    if number is None:
        return None
    return int(number) if number.denominator == 1 else round(float(number), 4)


def ledger(selection: TransferSelection) -> Spreadsheet:
    """Export transfers, oldest first.

    Balances are left out, as they would reveal hidden transfers.
    """
    zone = timezone.get_current_timezone()
    headings = [
        _("Transfer number"),
        f"{_('time')} ({zone})",
        _("reason"),
        _("chips"),
        _("kind of chips"),
        _("from"),
        _("Payer"),
        _("to"),
        _("Payee"),
        _("posting"),
    ]
    # The rows are read after the view has returned, when its language is no longer active.
    labels = [{k: str(v) for k, v in each.choices} for each in (Reason, Currency, Account.Kind)]
    newest = Transfer.objects.aggregate(newest=Max("pk"))["newest"] or 0
    return Spreadsheet(
        _("Ledger"),
        [capfirst(heading) for heading in headings],
        _transfers(_id_batches(selection, newest), zone, *labels),
        lambda: sum(map(len, _id_batches(selection, newest))),
    )


def _id_batches(selection: TransferSelection, newest: int) -> Iterator[list[int]]:
    """Yield batches of ids, with a query for each, so that a slow download holds no cursor open."""
    mark = Cursor(forwards=True)
    while ids := [pk for pk in selection.ids(mark, _LEDGER_BATCH) if pk <= newest]:
        yield ids
        if len(ids) < _LEDGER_BATCH:
            return
        mark = Cursor(ids[-1], forwards=True)


def _transfers(
    batches: Iterator[list[int]],
    zone: tzinfo,
    reasons: dict[str, str],
    currencies: dict[str, str],
    kinds: dict[str, str],
) -> Iterator[list[Value]]:
    lines = Transfer.objects.order_by("pk").values_list(
        "pk",
        "posting__created_at",
        "posting__reason",
        "amount",
        "source__currency",
        "posting__key",
        "source__kind",
        Coalesce(*(f"source__{name}" for name in _OWNER_NAMES)),
        "source__table",
        "destination__kind",
        Coalesce(*(f"destination__{name}" for name in _OWNER_NAMES)),
        "destination__table",
    )

    def side(kind: str, name: str | None, table_id: int | None) -> list[Value]:
        return [kinds[kind], table_label(table_id) if table_id else name]

    for ids in batches:
        for pk, at, reason, chips, currency, key, *ends in lines.filter(pk__in=ids):
            time = at.astimezone(zone).replace(tzinfo=None, microsecond=0)  # Excel has no zones
            sides = side(*ends[:3]) + side(*ends[3:])
            yield [pk, time, reasons[reason], chips, currencies[currency], *sides, key]


def export(
    spreadsheet: Spreadsheet, kind: Format, by: Member | None, part: str = ""
) -> Iterator[bytes]:
    """Record an export in the audit log, and return the file's chunks.

    `part` tells it from others with the same title. For standings it is the tournament's name.
    """
    title = f"{part}: {spreadsheet.title}" if part else spreadsheet.title
    detail = f"{title} ({'xlsx' if kind is Format.XLSX else 'CSV'})"
    AuditEntry.objects.create(organizer=by, action=AuditEntry.Action.EXPORT, detail=detail[:200])
    return writers.chunks(spreadsheet, kind)


def _name_of(player: Player) -> str:
    """A house bot has one name in every language here, so that an import knows it again."""
    return player.name if player.is_house_bot else player.labelled_name
