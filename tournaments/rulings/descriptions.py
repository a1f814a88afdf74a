"""Describes rulings in words, for pages, the API and the audit log."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext

from accounts.models import Player
from tournaments.models import Ruling
from tournaments.pages.titles import table_title
from tournaments.results.snapshots import Snapshot
from tournaments.rulings import overlay


@dataclass(frozen=True)
class RulingDescription:
    ruling: Ruling
    title: str
    player: Player | None
    is_in_force: bool = True
    places: str = ""
    """The places that a correction gives to its table."""


def title(ruling: Ruling) -> str:
    """Return the ruling's title, which names no player since a name can change."""
    text = _title_of_subject(ruling)
    return gettext("Reversal: %(ruling)s") % {"ruling": text} if ruling.reverses else text


def _title_of_subject(given: Ruling) -> str:
    ruling = given.subject
    if ruling.kind == Ruling.Kind.POINTS:
        text = gettext("Bonus +%(points)s") if ruling.points > 0 else gettext("Penalty −%(points)s")
        return text % {"points": floatformat(abs(ruling.points), 2)}
    if (match := ruling.match) is None:
        return ruling.get_kind_display()
    table = table_title(given.tournament, match.round.number, match.number).lower()
    shootout = f", {gettext('shoot-out')}" if match.is_shootout else ""
    return f"{ruling.get_kind_display()} ({table}{shootout})"


def describe(ruling: Ruling) -> RulingDescription:
    entry = ruling.subject.entry
    names = [each.player.shown_name for each in ruling.match.placings.all()] if ruling.match else []
    return RulingDescription(
        ruling, title(ruling), entry.player if entry else None, places=_places(ruling, names)
    )


def _places(ruling: Ruling, names: list[str]) -> str:
    return in_order([each["place"] for each in ruling.results or ()], names)


def in_order(places: Sequence[int], names: Sequence[str]) -> str:
    """List the names in order of place. Both arguments are in order of chair."""
    given = sorted(zip(places, names, strict=False))
    return ", ".join(f"{place}.\N{NO-BREAK SPACE}{name}" for place, name in given)


def describe_all(snapshot: Snapshot) -> list[RulingDescription]:
    """Describe all of a tournament's rulings in order, with no further query."""
    standing, found = overlay.in_force(snapshot.rulings), []
    for ruling in snapshot.rulings:
        subject = ruling.subject
        entry, key = (
            snapshot.entries.get(subject.entry_id or 0),
            snapshot.matches.get(subject.match_id or 0),
        )
        concerned = [entry.pk] if entry else _seated(snapshot, key) if key else []
        # A ruling on a table lapses if its round is drawn again.
        is_in_force = ruling in standing and bool(entry or key)
        player = entry.player if entry else None
        places = _places(ruling, [snapshot.entries[each].player.shown_name for each in concerned])
        found.append(RulingDescription(ruling, title(ruling), player, is_in_force, places))
    return found


def _seated(snapshot: Snapshot, key: overlay.MatchKey) -> list[int]:
    match_state = next(
        m for m in snapshot.as_played.rounds[key.round - 1] if m.number == key.number
    )
    return list(match_state.shootout) if key.is_shootout else match_state.players
