"""What the table page shows besides the game: the table's name, its links and a warning.

The page's markup is the same for every table, and these details fill it in. All the players of a
round ask at once, so details are read for many viewers together.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import HOUSE_RULES, Club, Member, Notice
from banks.templatetags.chips import chips
from core.sockets.layer import Message
from games import house_rules
from games.models import Seat, Table
from games.rules.house import HouseRules
from tournaments.formats.double_knockout import DoubleKnockout
from tournaments.models import Match, Round, Ruling
from tournaments.models.tournaments import EVENING
from tournaments.pages.next_start import NextSeating, next_seating
from tournaments.pages.stages import Stage
from tournaments.pages.titles import match_title, stage_of_match
from tournaments.rulings.notices import ANSWERED, RULED

STOOD_UP_SHOWN_MS = 10_000
REDRAW_SHOWN = timedelta(seconds=20)
"""How long the warning of a redrawn round is shown, from the opening of the new table."""


class PageViewer(NamedTuple):
    table_id: int
    member_id: int | None
    """The id of a member's `Player`, or None for a visitor or a guest."""
    language: str


class Details(NamedTuple):
    message: Message
    waits_for: int | None
    """The table's tournament, once the table has closed."""


def details_for(viewers: Collection[PageViewer]) -> dict[PageViewer, Details | None]:
    """A viewer gets None if the table is gone: an old practice table may have been deleted."""
    found: dict[PageViewer, Details | None] = dict.fromkeys(viewers)
    with_tournaments = Table.objects.select_related("match__round__tournament").only(*_COLUMNS)
    tables = with_tournaments.in_bulk({each.table_id for each in viewers})
    viewers = [each for each in viewers if each.table_id in tables]
    closed = [pk for pk, table in tables.items() if table.closed_at]
    rulings = Ruling.objects.filter(match__table__in=closed, reversal=None)
    ruled_on = set(rulings.values_list("match__table", flat=True))
    warnings = _warnings(viewers, tables)
    with_unread = _with_unread_rulings({each.member_id for each in viewers if each.member_id})
    clubs = house_rules.rules_of(Club.get())
    shared: dict[tuple[int, str], Message] = {}
    for viewer in viewers:
        table = tables[viewer.table_id]
        match: Match | None = getattr(table, "match", None)
        if (key := (table.pk, viewer.language)) not in shared:
            with translation.override(viewer.language):
                shared[key] = _describe(table, match, table.pk in ruled_on, clubs)
        waits_for = match.round.tournament_id if match and table.closed_at else None
        own: Message = {
            "heads_up": warnings.get(viewer),
            "has_word": viewer.member_id in with_unread,
        }
        if viewer.member_id and table.is_casual:  # a visitor must not learn the guest key
            own["links"] = shared[key]["links"] | {"share": table.guest_link}
        found[viewer] = Details(shared[key] | own, waits_for)
    return found


# Whole rows of the four models would take several times as long to read.
_COLUMNS = (
    *("code", "kind", "ante", "buy_in", "reset_stack", "keeps_in_step", "mint", "guest_key"),
    *("opened_at", "closed_at", *HOUSE_RULES),
    *("match__number", "match__advancing", "match__is_shootout"),
    *("match__round__number", "match__round__tournament__name"),
    *(f"match__round__tournament__{column}" for column in ("format", "plan", "lot_seed")),
)


def _describe(table: Table, match: Match | None, is_ruled_on: bool, clubs: HouseRules) -> Message:
    rules = house_rules.rules_of(table)
    links = {
        "back": reverse("lobby"),
        "hands": reverse("hands", args=[table.code]),
        "rules": house_rules.page_for(rules, clubs),
    }
    texts = {
        "back": _("To the tournament") if match else _("To the lobby"),
        "title": _("Practice") if table.is_practice else _("Table"),
        "subtitle": _("Ante %(ante)s") % {"ante": table.ante},
        "score": pgettext("won less lost", "Net") if table.reset_stack else _("Stack"),
        "own_rules": house_rules.differences(rules, clubs),
    }
    if match:
        links |= _links_of(match, is_ruled_on)
        texts |= _texts_of(match, table)
    elif table.is_practice:
        links["hint"] = reverse("hint", args=[table.code])
    elif table.is_for_fun:
        texts["add_bot"] = _("Add a bot.")
        texts["subtitle"] += f" · {_('just for fun')}"
    elif table.is_casual:
        links["chips"] = reverse("api-own-chips", args=[table.code])
        offer = _("Add a bot. You pay its buy-in of %(chips)s, and get its stack back.")
        texts["add_bot"] = offer % {"chips": chips(table.buy_in or 0)}
    return {
        "type": "page",
        "static_url": settings.STATIC_URL,
        "code": table.code,
        "kind": table.kind,
        "texts": texts,
        "links": links,
    }


def _links_of(match: Match, is_ruled_on: bool) -> dict[str, str]:
    tournament = match.round.tournament
    links = {
        "back": tournament.get_absolute_url(),
        "call": reverse("tournament_call", args=[tournament.pk]),
        "control": reverse("admin:control", args=[tournament.pk]),
    }
    return links | {"rulings": f"{links['back']}#rulings"} if is_ruled_on else links


def _texts_of(match: Match, table: Table) -> dict[str, str]:
    names = [match_title(match), match.round.tournament.name]
    title = _("Table %(number)s") % {"number": match.number}
    at_stake = _at_stake(match, table)
    return {
        "title": names[0] if stage_of_match(match) else title,
        "subtitle": " · ".join([_("Shoot-out"), *names] if match.is_shootout else names),
        "at_stake": at_stake,
        "going_on": at_stake if (match.advancing or 0) > 1 or match.is_shootout else "",
    }


def _at_stake(match: Match, table: Table) -> str:
    if match.is_shootout:
        return _("A shoot-out of one rotation. If it is a tie too, the higher seed goes on.")
    if table.keeps_in_step:
        return _(
            "Duplicate: each player is scored against those who hold the same cards"
            " at the other tables."
        )
    if not (top := match.advancing):
        return ""
    if top == 1:
        return _prize_of_first_place(match)
    return ngettext("The top %(top)s goes on.", "The top %(top)s go on.", top) % {"top": top}


def _prize_of_first_place(match: Match) -> str:
    stage = stage_of_match(match)
    # In a double knockout, a final that is won from the lower bracket is played again.
    can_be_replayed = match.round.tournament.format == DoubleKnockout.key
    if stage is Stage.SECOND_FINAL or (stage is Stage.FINAL and not can_be_replayed):
        return _("Whoever wins this table wins the tournament.")
    return _("Only first place wins this table.")


def _with_unread_rulings(player_ids: Collection[int]) -> set[int]:
    """The players with an unread ruling or answer. The page has no bell, so it fetches these."""
    unread = Notice.objects.filter(member__player__in=player_ids, is_read=False)
    recent = unread.filter(kind__in=[RULED.name, ANSWERED.name], at__gt=timezone.now() - EVENING)
    return set(recent.values_list("member__player", flat=True))


def _warnings(
    viewers: Collection[PageViewer], tables: Mapping[int, Table]
) -> dict[PageViewer, Message]:
    """Warnings of a move from one table to another. Each is shown from `from_ms` to `until_ms`."""
    at_matches = {each.member_id for each in viewers if tables[each.table_id].is_match}
    elsewhere = {each.member_id for each in viewers if not tables[each.table_id].is_match}
    casual = Seat.objects.filter(player__in=at_matches - {None}, table__kind=Table.Kind.CASUAL)
    stood_up = set(casual.filter(left_at=None, is_leaving=True).values_list("player", flat=True))
    members = Member.objects.filter(player__in=elsewhere - {None}).select_related("player")
    seatings: dict[int | None, NextSeating | None] = {m.player_id: next_seating(m) for m in members}
    redrawn = _just_redrawn(tables.values())
    found = {}
    for viewer in viewers:
        is_match = tables[viewer.table_id].is_match
        if is_match and viewer.member_id in stood_up:
            with translation.override(viewer.language):
                found[viewer] = _stood_up_warning()
        elif viewer.table_id in redrawn:
            with translation.override(viewer.language):
                found[viewer] = _redraw_warning(tables[viewer.table_id])
        elif not is_match and (seating := seatings.get(viewer.member_id)):
            with translation.override(viewer.language):
                found[viewer] = _next_seating_warning(seating)
    return found


def _just_redrawn(tables: Iterable[Table]) -> set[int]:
    """The tables that have just opened in place of a round that was stopped in play."""
    since = timezone.now() - REDRAW_SHOWN
    rounds = {
        table.pk: (table.match.round.tournament_id, table.match.round.number)
        for table in tables
        if hasattr(table, "match") and table.opened_at > since and not table.closed_at
    }
    void = Round.ever_drawn.filter(
        tournament__in={tournament for tournament, _number in rounds.values()},
        status=Round.Status.VOID,
    )
    played = Match.ever_drawn.filter(round__in=void).exclude(table=None)
    stopped = set(played.values_list("round__tournament", "round__number").order_by().distinct())
    return {pk for pk, round_ in rounds.items() if round_ in stopped}


def _redraw_warning(table: Table) -> Message:
    text = _("The organizer has drawn this round again. It starts afresh.")
    left = table.opened_at + REDRAW_SHOWN - timezone.now()
    until_ms = left // timedelta(milliseconds=1)
    return {"text": text, "counts_down": False, "from_ms": 0, "until_ms": until_ms}


def _stood_up_warning() -> Message:
    text = _(
        "Your tournament is on. The clock finishes your hand at the other table,"
        " and that stack goes back to your wallet."
    )
    return {"text": text, "counts_down": False, "from_ms": 0, "until_ms": STOOD_UP_SHOWN_MS}


def _next_seating_warning(seating: NextSeating) -> Message:
    text = _("“%(name)s” will call you from this table in") % {"name": seating.tournament.name}
    times = {"from_ms": seating.warn_in_ms, "until_ms": seating.in_ms}
    return {"text": text, "counts_down": True, **times}
