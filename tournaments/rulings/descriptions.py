"""Rulings and calls in words, and the notices that they send."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Member, Notice, Player, Topic
from tournaments.models import Call, Ruling
from tournaments.models.tournaments import EVENING
from tournaments.results.snapshots import Snapshot
from tournaments.rulings import overlay
from tournaments.rulings.effects import Effects


def _ruling_in_words(facts: notices.Facts) -> str:
    ruling = Ruling(kind=facts["kind"], points=Decimal(facts["points"]))
    text = gettext("A ruling in “%(name)s” concerns you. %(what)s: %(reason)s.")
    parts = [text % {**facts, "what": title(ruling), "reason": facts["reason"].rstrip(".")}]
    if facts["place"]:
        parts.append(gettext("It put you in place %(place)d.") % facts)
    elif facts.get("is_back_in"):
        parts.append(gettext("You are back in the bracket."))
    if facts["chips"]:
        parts.append(_prize_changed(facts["chips"]))
    if (paid := facts.get("paid")) is not None:
        parts.append(_wallet_changed(paid))
    return " ".join(parts)


def _prize_changed(by: int) -> str:
    if by > 0:
        text = ngettext(
            "Your prize goes up by %(chips)d chip.", "Your prize goes up by %(chips)d chips.", by
        )
    else:
        text = ngettext(
            "Your prize goes down by %(chips)d chip.",
            "Your prize goes down by %(chips)d chips.",
            -by,
        )
    return text % {"chips": abs(by)}


def _wallet_changed(by: int) -> str:
    """Where that differs from the prize's change, since a wallet was once too short to repay."""
    if not by:
        return gettext("Your wallet does not change.")
    if by > 0:
        text = ngettext(
            "%(chips)d chip is paid into your wallet.",
            "%(chips)d chips are paid into your wallet.",
            by,
        )
    else:
        text = ngettext(
            "%(chips)d chip is taken from your wallet.",
            "%(chips)d chips are taken from your wallet.",
            -by,
        )
    return text % {"chips": abs(by)}


RULED = notices.declare("ruling", _ruling_in_words, Topic.RESULTS)
CALLED = notices.declare("called", _("Table %(number)s in “%(name)s” is calling the organizer."))
ANSWERED = notices.declare("answered", _("Your call in “%(name)s” is answered. %(answer)s"))


def unread_words(member: Member) -> list[Notice]:
    """This evening's rulings and answers that the member has yet to see, the newest first."""
    fresh = Notice.objects.filter(member=member, is_read=False, at__gt=timezone.now() - EVENING)
    return list(fresh.filter(kind__in=[RULED.name, ANSWERED.name]).order_by("-pk"))


@dataclass(frozen=True)
class RulingDescription:
    ruling: Ruling
    title: str
    player: Player | None
    is_in_force: bool = True
    places: str = ""
    """Those that a correction gives its table."""


def title(ruling: Ruling) -> str:
    """It names no player, since a name can change."""
    if ruling.reverses:
        return gettext("Reversal: %(ruling)s") % {"ruling": title(ruling.reverses)}
    if ruling.kind == Ruling.Kind.POINTS:
        text = gettext("Bonus +%(points)s") if ruling.points > 0 else gettext("Penalty −%(points)s")
        return text % {"points": floatformat(abs(ruling.points), 2)}
    if (match := ruling.match) is None:
        return ruling.get_kind_display()
    numbers = {"round": match.round.number, "number": match.number}
    table = gettext("round %(round)d, table %(number)d") % numbers
    shootout = f", {gettext('shoot-out')}" if match.is_shootout else ""
    return f"{ruling.get_kind_display()} ({table}{shootout})"


def describe(ruling: Ruling) -> RulingDescription:
    entry = ruling.subject.entry
    names = [each.player.name for each in ruling.match.placings.all()] if ruling.match else []
    return RulingDescription(
        ruling, title(ruling), entry.player if entry else None, places=_places(ruling, names)
    )


def _places(ruling: Ruling, names: list[str]) -> str:
    return in_order([each["place"] for each in ruling.results or ()], names)


def in_order(places: Sequence[int], names: Sequence[str]) -> str:
    """Both are by chair."""
    given = sorted(zip(places, names, strict=False))
    return ", ".join(f"{place}.\N{NO-BREAK SPACE}{name}" for place, name in given)


def describe_all(snapshot: Snapshot) -> list[RulingDescription]:
    """In order, with no further query."""
    standing, found = overlay.in_force(snapshot.rulings), []
    for ruling in snapshot.rulings:
        subject = ruling.subject
        entry, where = (
            snapshot.entries.get(subject.entry_id or 0),
            snapshot.matches.get(subject.match_id or 0),
        )
        concerned = [entry.pk] if entry else _seated(snapshot, where) if where else []
        # One on a table lapses if its round is drawn again.
        is_in_force = ruling in standing and bool(entry or where)
        player = entry.player if entry else None
        places = _places(ruling, [snapshot.entries[each].player.name for each in concerned])
        found.append(RulingDescription(ruling, title(ruling), player, is_in_force, places))
    return found


def _seated(snapshot: Snapshot, where: overlay.MatchKey) -> list[int]:
    match_state = next(
        m for m in snapshot.as_played.rounds[where.round - 1] if m.number == where.number
    )
    return list(match_state.shootout) if where.is_shootout else match_state.players


def tell_those_touched(ruling: Ruling, effects: Effects) -> None:
    subject, tournament = ruling.subject, ruling.tournament
    key, url = f"ruling:{ruling.pk}", f"{tournament.get_absolute_url()}#rulings"
    repaid = {each.entry.player_id: each.chips for each in effects.payments if each.chips}
    moved = {s.player.pk: s.after.place for s in effects.places if s.before.place != s.after.place}
    touched = {*repaid, *(shift.player.pk for shift in effects.goes_on)}
    prizes = {}
    if tournament.ended_at:  # they have been told of a place and a prize that are no longer theirs
        prizes = {s.player.pk: (s.after or 0) - (s.before or 0) for s in effects.prizes}
        touched.update(moved, prizes)
    if subject.entry:
        touched.add(subject.entry.player_id)
    if subject.match:
        touched.update(subject.match.placings.values_list("player", flat=True))
    facts = {
        "name": tournament.name,
        "kind": ruling.kind,
        "points": str(ruling.points),
        "reason": ruling.reason,
    }

    def own(player: int) -> dict[str, object]:
        prize, paid = prizes.get(player, 0), repaid.get(player, 0)
        return {
            "place": moved.get(player),
            "is_back_in": player in moved and moved[player] is None,
            "chips": prize,
            "paid": None if paid == prize else paid,
        }

    notices.send_each(RULED, {player: facts | own(player) for player in touched}, key, url)


def tell_organizers(call: Call) -> None:
    url = reverse("admin:call_answer", args=[call.pk])
    notices.send_to_organizers(
        CALLED, f"call:{call.pk}", url, name=call.entry.tournament.name, number=call.match.number
    )


def tell_caller(call: Call) -> None:
    tournament = call.entry.tournament
    facts = {"name": tournament.name, "answer": call.answer}
    url = tournament.get_absolute_url()
    notices.send(ANSWERED, [call.entry.player_id], f"call:{call.pk}", url, **facts)
