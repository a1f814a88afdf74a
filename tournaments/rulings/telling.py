"""Rulings and calls in words, and the notices that they send."""

from dataclasses import dataclass

from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Player
from tournaments.models import Call, Ruling
from tournaments.rulings import overlay
from tournaments.rulings.effects import Effects
from tournaments.snapshot import Snapshot

RULED = notices.declare(
    "ruling", _("A ruling in “%(name)s” concerns you: %(reason)s"), notices.Topic.RESULTS
)
REPAID = notices.declare(
    "prize_corrected",
    _("A ruling in “%(name)s” has changed your prize, and your wallet by %(chips)s: %(reason)s"),
    notices.Topic.RESULTS,
)
CALLED = notices.declare("called", _("A player in “%(name)s” is calling the organizer."))
ANSWERED = notices.declare("answered", _("Your call in “%(name)s” is answered. %(answer)s"))


@dataclass(frozen=True)
class Told:
    ruling: Ruling
    title: str
    player: Player | None
    is_in_force: bool = True
    concerned: frozenset[int] = frozenset()
    """The entries that it is about."""


def title(ruling: Ruling) -> str:
    """It names no player, since a name can change."""
    if ruling.reverses:
        return gettext("Reversed: %(ruling)s") % {"ruling": title(ruling.reverses)}
    if ruling.kind == Ruling.Kind.POINTS:
        text = gettext("Bonus +%(points)s") if ruling.points > 0 else gettext("Penalty −%(points)s")
        return text % {"points": floatformat(abs(ruling.points), 2)}
    if (match := ruling.match) is None:
        return ruling.get_kind_display()
    numbers = {"round": match.round.number, "number": match.number}
    table = gettext("round %(round)d, table %(number)d") % numbers
    shootout = f", {gettext('shoot-out')}" if match.is_shootout else ""
    return f"{ruling.get_kind_display()} ({table}{shootout})"


def told(ruling: Ruling) -> Told:
    entry = (ruling.reverses or ruling).entry
    return Told(ruling, title(ruling), entry.player if entry else None)


def listed(taken: Snapshot) -> list[Told]:
    """In order, with no further query."""
    standing, found = overlay.in_force(taken.rulings), []
    for ruling in taken.rulings:
        subject = ruling.reverses or ruling
        entry, where = (
            taken.entries.get(subject.entry_id or 0),
            taken.matches.get(subject.match_id or 0),
        )
        concerned = [entry.pk] if entry else taken.meeting(where).players if where else []
        # One on a table lapses if its round is drawn again.
        is_in_force = ruling in standing and bool(entry or where)
        player = entry.player if entry else None
        found.append(Told(ruling, title(ruling), player, is_in_force, frozenset(concerned)))
    return found


def tell_those_touched(ruling: Ruling, effects: Effects) -> None:
    subject, tournament = ruling.reverses or ruling, ruling.tournament
    key, url = f"ruling:{ruling.pk}", f"{tournament.get_absolute_url()}#rulings"
    facts = {"name": tournament.name, "reason": ruling.reason}
    repaid = {
        p.entry.player_id: facts | {"chips": f"{p.chips:+}"} for p in effects.payments if p.chips
    }
    touched = {shift.player.pk for shift in effects.goes_on}
    if subject.entry:
        touched.add(subject.entry.player_id)
    if subject.match:
        touched.update(subject.match.placings.values_list("player", flat=True))
    notices.send_each(REPAID, repaid, key, url)
    notices.send(RULED, touched - repaid.keys(), key, url, **facts)


def tell_organizers(call: Call) -> None:
    url = reverse("admin:call_answer", args=[call.pk])
    notices.send_to_organizers(CALLED, f"call:{call.pk}", url, name=call.entry.tournament.name)


def tell_caller(call: Call) -> None:
    tournament = call.entry.tournament
    facts = {"name": tournament.name, "answer": call.answer}
    url = tournament.get_absolute_url()
    notices.send(ANSWERED, [call.entry.player_id], f"call:{call.pk}", url, **facts)
