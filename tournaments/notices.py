"""The notices that a tournament sends to its players, from the waiting list to the prizes.

Each kind has a function that sends it, a function that words it, and a declaration at the end of
this module.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import notices
from accounts.models import Delivery, Member, Topic
from accounts.notices import Facts, Kind, Push, Urgency
from tournaments.models import (
    Announcement,
    Entry,
    Match,
    Placing,
    Round,
    Tournament,
    WaitingListEntry,
)
from tournaments.pages.stages import Stage
from tournaments.pages.titles import stage_of_table

SLIGHT_MOVE = timedelta(minutes=5)
"""Players are not told when the start moves by less than this, as it does after a restart."""


class LeftOut(StrEnum):
    """Why somebody who had joined, or was waiting, will not play."""

    NO_CHECK_IN = auto()
    FULL = auto()
    NO_CHIPS = auto()
    SUSPENDED = auto()
    PROGRAM = auto()
    REMOVED = auto()


def new_tournaments(tournaments: Sequence[Tournament]) -> None:
    """Tell every member, in one notice that names the soonest of the tournaments."""
    first, more = tournaments[0], len(tournaments) - 1
    url = reverse("tournaments") if more else first.get_absolute_url()
    notices.send_to_everybody(NEW, str(first.pk), url, **_shared_facts(first), more=more)


def starting_soon(tournament: Tournament, besides: Collection[int]) -> None:
    players = [each for each in _players(tournament.entries.all()) if each not in besides]
    _send(STARTING_SOON, tournament, {player: {} for player in players})


def check_in_open(tournament: Tournament) -> list[int]:
    """Tell everybody who has yet to check in, and return their player ids."""
    lists = tournament.entries, tournament.waiting_list
    players = _players(*(each.filter(is_checked_in=False) for each in lists))
    _send(CHECK_IN_OPEN, tournament, {player: {} for player in players})
    return players


def last_call(tournament: Tournament, besides: Collection[int]) -> None:
    facts = {
        player: {"must_check_in": bool(tournament.check_in_minutes) and not is_checked_in}
        for player, is_checked_in in tournament.entries.values_list("player", "is_checked_in")
        if player not in besides
    }
    _send(LAST_CALL, tournament, facts, key=f"{tournament.starts_at.timestamp():.0f}")


def tables_ready(tournament: Tournament, matches: Sequence[Match], urls: Mapping[int, str]) -> None:
    """Call the players of these matches, which are of one round. `urls` is by match id."""
    seated = Placing.objects.filter(match__in=matches, player__member__isnull=False)
    rows = list(seated.values_list("player", "match", "match__number", "is_shootout"))
    shared = _shared_facts(tournament) | {"round": tournament.round_number}
    stages = {
        match.pk: {"stage": stage}
        for match in matches
        if (stage := stage_of_table(tournament, tournament.round_number, match.number))
    }
    for is_shootout in {row[-1] for row in rows}:
        facts = {
            player: shared | {"match": match, "number": number} | stages.get(match, {})
            for player, match, number, in_shootout in rows
            if in_shootout == is_shootout
        }
        key = f"{'shootout' if is_shootout else 'round'}:{matches[0].round_id}"
        notices.send_each(TABLE_READY, facts, key, {row[0]: urls[row[1]] for row in rows})


def missed_round(tournament: Tournament, round_: Round, entries: Collection[int | None]) -> None:
    """Tell the absent entries, unless they had said that they were leaving."""
    players = _players(tournament.still_playing().filter(pk__in=entries))
    facts = {"round": round_.number, "is_last": round_.number >= tournament.rounds_planned}
    seated = Placing.objects.filter(match__round=round_, entry__in=entries)
    stages = {
        player: {"stage": stage}
        for player, number in seated.values_list("player", "match__number")
        if (stage := stage_of_table(tournament, round_.number, number))
    }
    own_facts = {player: facts | stages.get(player, {}) for player in players}
    _send(MISSED_ROUND, tournament, own_facts, key=f"round:{round_.pk}")


def announced(announcement: Announcement) -> None:
    """During play an announcement rings once. At other times it is also listed and emailed."""
    tournament = announcement.tournament
    kind = ANNOUNCED_IN_PLAY if tournament.is_running else ANNOUNCED
    players = _players(tournament.still_playing(), tournament.waiting_list.all())
    facts = {player: {"announcement": announcement.text} for player in players}
    _send(kind, tournament, facts, key=str(announcement.pk))


def moved(tournament: Tournament) -> None:
    players = _players(tournament.entries.all(), tournament.waiting_list.all())
    _send(MOVED, tournament, {player: {} for player in players})


def promoted(tournament: Tournament, entry: Entry) -> None:
    must_check_in = bool(tournament.check_in_minutes) and not entry.is_checked_in
    facts = {"paid": entry.paid, "must_check_in": must_check_in}
    _send(PROMOTED, tournament, {entry.player_id: facts})


def left_out(
    tournament: Tournament, places: Iterable[Entry | WaitingListEntry], why: LeftOut
) -> None:
    facts = {player: {"refund": refund, "why": why} for player, refund in _refunds(places).items()}
    _send(LEFT_OUT, tournament, facts)


def why_left_out(tournament: Tournament, member: Member) -> str:
    """Return the text of the member's latest "left out" notice, for the tournament's page."""
    told = member.notices.filter(kind=LEFT_OUT.name, key__startswith=_key_prefix(tournament))
    latest = told.order_by("pk").last()
    return notices.text_of(latest) if latest else ""


def finished(tournament: Tournament, entries: Collection[Entry]) -> None:
    """Send these entries their results. A place is out of all entries, as on every page."""
    holders = Counter(tournament.entries.values_list("place", flat=True))
    results = {
        entry.player_id: {"place": entry.place, "of": holders.total(), "prize": entry.prize}
        | ({"is_shared": True} if holders[entry.place] > 1 else {})
        | ({"has_won": True} if entry.place == 1 and entry.took_part else {})
        for entry in entries
    }
    _send(RESULT, tournament, results)


def cancelled(tournament: Tournament, places: Iterable[Entry | WaitingListEntry]) -> None:
    refunds = _refunds(places)
    reason = tournament.cancel_reason
    facts = {player: {"refund": refund, "reason": reason} for player, refund in refunds.items()}
    _send(CANCELLED, tournament, facts)


def _refunds(places: Iterable[Entry | WaitingListEntry]) -> dict[int, int]:
    return {each.player_id: each.paid if isinstance(each, Entry) else 0 for each in places}


def _players(*lists: QuerySet[Any]) -> list[int]:
    return [player for rows in lists for player in rows.values_list("player", flat=True)]


def _send(
    kind: Kind, tournament: Tournament, own_facts: dict[int, dict[str, Any]], key: str = ""
) -> None:
    shared = _shared_facts(tournament)
    facts = {player: shared | own for player, own in own_facts.items()}
    key = f"{_key_prefix(tournament)}{key or tournament.version}"
    notices.send_each(kind, facts, key, tournament.get_absolute_url())


def _shared_facts(tournament: Tournament) -> dict[str, Any]:
    return {"tournament": tournament.pk, "name": tournament.name, "start": tournament.starts_at}


def _key_prefix(tournament: Tournament) -> str:
    return f"tournament:{tournament.pk}:"


# The text of each kind


def _with_facts(text: str, facts: Facts) -> str:
    start = timezone.localtime(datetime.fromisoformat(facts["start"]))
    day = dateformat.format(start, "l, j E")
    return text % {**facts, "day": _in_a_sentence(day), "time": f"{start:%H:%M}"}


def _in_a_sentence(day: str) -> str:
    """Undo Django's capital letter on a Russian weekday."""
    return day if day.isascii() else day.lower()


def _refund(facts: Facts) -> str:
    text = ngettext(
        "Your buy-in of %(refund)d chip is back in your wallet.",
        "Your buy-in of %(refund)d chips is back in your wallet.",
        facts["refund"],
    )
    return " " + text % facts if facts["refund"] else ""


def _new(facts: Facts) -> str:
    text = _with_facts(_("Entries are open for “%(name)s”: %(day)s, at %(time)s."), facts)
    if more := facts["more"]:
        rest = ngettext("And %(more)d more tournament.", "And %(more)d more tournaments.", more)
        text += " " + rest % facts
    return text


def _last_call(facts: Facts) -> str:
    text = _with_facts(_("“%(name)s” starts in a few minutes, at %(time)s."), facts)
    if facts["must_check_in"]:
        text += " " + _("Check in before the start, or you will lose your place.")
    return text


def _table_ready(facts: Facts) -> str:
    if "stage" in facts:
        where = {**facts, "stage": Stage(facts["stage"]).round_name.lower()}
        return _("Your table is ready: “%(name)s”, %(stage)s, table %(number)d.") % where
    return _("Your table is ready: “%(name)s”, round %(round)d, table %(number)d.") % facts


def _missed_round(facts: Facts) -> str:
    if "stage" in facts:
        where = {**facts, "stage": Stage(facts["stage"]).round_name.lower()}
        text = _("You missed your game in “%(name)s”: %(stage)s.") % where
    else:
        text = _("You missed round %(round)d of “%(name)s”.") % facts
    return text if facts["is_last"] else text + " " + _("To play on, press “I am back”.")


def _announced(facts: Facts) -> str:
    return _("“%(name)s”: %(announcement)s") % facts


def _starting_soon(facts: Facts) -> str:
    return _with_facts(_("“%(name)s” starts soon: %(day)s, at %(time)s."), facts)


def _check_in_open(facts: Facts) -> str:
    text = _("Check-in is open for “%(name)s”. To play, check in before %(time)s (%(day)s).")
    return _with_facts(text, facts)


def _moved(facts: Facts) -> str:
    return _with_facts(_("“%(name)s” has a new start: %(day)s, at %(time)s."), facts)


def _promoted(facts: Facts) -> str:
    text = _("A place came free, and you are in “%(name)s”: %(day)s, at %(time)s.")
    if paid := facts["paid"]:
        text += " " + ngettext(
            "The buy-in of %(paid)d chip has been paid from your wallet.",
            "The buy-in of %(paid)d chips has been paid from your wallet.",
            paid,
        )
    if facts["must_check_in"]:
        text += " " + _("Remember to check in before the start.")
    return _with_facts(text, facts)


def _left_out(facts: Facts) -> str:
    texts = {
        LeftOut.NO_CHECK_IN: _("You were left out of “%(name)s”, since you had not checked in."),
        LeftOut.FULL: _("“%(name)s” has started, and no place came free for you."),
        LeftOut.NO_CHIPS: _(
            "You were left out of “%(name)s”, since your wallet did not cover the buy-in."
        ),
        LeftOut.SUSPENDED: _(
            "You were taken out of “%(name)s” (%(day)s), since your account was suspended."
        ),
        LeftOut.PROGRAM: _(
            "You were taken off the waiting list of “%(name)s” (%(day)s): it is for people only."
        ),
        LeftOut.REMOVED: _("An organizer has taken you out of “%(name)s” (%(day)s)."),
    }
    why = facts.get("why", LeftOut.NO_CHECK_IN)  # notices stored by version 1.0.0 have no "why"
    return _with_facts(texts[why], facts) + _refund(facts)


def _result(facts: Facts) -> str:
    text = _("“%(name)s” is over. Your place: %(place)d of %(of)d.")
    if facts.get("has_won"):
        text = _("Congratulations!") + " " + text
    if facts.get("is_shared"):
        text += " " + _("It is shared.")
    if prize := facts["prize"]:
        text += " " + ngettext("Your prize: %(prize)d chip.", "Your prize: %(prize)d chips.", prize)
    return text % facts


def _cancelled(facts: Facts) -> str:
    text = _with_facts(_("“%(name)s” (%(day)s) is cancelled."), facts) + _refund(facts)
    why = _("The organizer says: %(reason)s") if facts["reason"] else _("Too few players came.")
    return f"{text} {why % facts}"


# Whether a delivery that was delayed is still worth sending


def _own(notice: Delivery) -> dict[str, int]:
    return {"tournament": notice.facts["tournament"], "player": notice.recipient.player_id}


def _is_still_ahead(notice: Delivery) -> bool:
    return _is_still_open(notice) and _is_listed(notice)


def _is_listed(notice: Delivery, **more: object) -> bool:
    lists = Entry.objects.all(), WaitingListEntry.objects.all()
    return any(rows.filter(**_own(notice), **more).exists() for rows in lists)


def _must_still_check_in(notice: Delivery) -> bool:
    return _is_still_ahead(notice) and _is_listed(notice, is_checked_in=False)


def _still_has_the_place(notice: Delivery) -> bool:
    return Entry.objects.filter(**_own(notice), tournament__ended_at=None).exists()


def _is_still_open(notice: Delivery) -> bool:
    tournament = Tournament.objects.get(pk=notice.facts["tournament"])
    moved_by = abs(tournament.starts_at - datetime.fromisoformat(notice.facts["start"]))
    is_ahead = tournament.is_scheduled and tournament.starts_at > timezone.now()
    return is_ahead and moved_by < SLIGHT_MOVE


def _is_still_in_play(notice: Delivery) -> bool:
    in_play = Match.objects.filter(finished_at=None, round__tournament__ended_at=None)
    return in_play.filter(pk=notice.facts["match"]).exists()


def _is_still_away(notice: Delivery) -> bool:
    return Entry.objects.filter(**_own(notice), is_away=True, tournament__ended_at=None).exists()


def _has_not_ended_since(notice: Delivery) -> bool:
    ended = Tournament.objects.filter(pk=notice.facts["tournament"], ended_at__gt=notice.at)
    return not ended.exists()


def _result_stands(notice: Delivery) -> bool:
    place, prize = notice.facts["place"], notice.facts["prize"]
    return Entry.objects.filter(**_own(notice), place=place, prize=prize).exists()


# A phone shows only the latest word on where the player stands in a tournament.
_UPDATE = Push(tag="tournament:%(tournament)s")


def _call(minutes: int, tag: str = _UPDATE.tag) -> Push:
    """A push that the player must act on now. They chose to play at this hour, quiet or not."""
    return Push(timedelta(minutes=minutes), Urgency.HIGH, tag, rings_in_quiet_hours=True)


NEW = notices.declare(
    "new_tournament",
    _new,
    Topic.NEWS,
    _is_still_open,
    push=Push(urgency=Urgency.LOW, tag="new tournament"),
)
STARTING_SOON = notices.declare(
    "starting_soon",
    _starting_soon,
    Topic.REMINDERS,
    _is_still_ahead,
    push=Push(timedelta(hours=1), tag=_UPDATE.tag),
)
CHECK_IN_OPEN = notices.declare(
    "check_in_open", _check_in_open, Topic.REMINDERS, _must_still_check_in, push=_call(60)
)
LAST_CALL = notices.declare(
    "last_call", _last_call, Topic.REMINDERS, _is_still_ahead, push=_call(5), is_listed=False
)
TABLE_READY = notices.declare(
    "table_ready", _table_ready, Topic.TABLES, _is_still_in_play, push=_call(10), is_listed=False
)
MISSED_ROUND = notices.declare(
    "missed_round", _missed_round, Topic.RESULTS, _is_still_away, push=_call(30)
)
ANNOUNCED = notices.declare(
    "announced",
    _announced,
    Topic.CHANGES,
    _has_not_ended_since,
    push=Push(tag="announcement:%(tournament)s"),
)
ANNOUNCED_IN_PLAY = notices.declare(
    "announced_in_play",
    _announced,
    Topic.CHANGES,
    _has_not_ended_since,
    push=_call(15, tag="announcement:%(tournament)s"),
    is_listed=False,
)
MOVED = notices.declare("moved", _moved, Topic.CHANGES, _is_still_ahead, push=_UPDATE)
PROMOTED = notices.declare("promoted", _promoted, Topic.PLACES, _still_has_the_place, push=_UPDATE)
LEFT_OUT = notices.declare("left_out", _left_out, Topic.PLACES, push=_UPDATE)
RESULT = notices.declare("result", _result, Topic.RESULTS, _result_stands, push=_UPDATE)
CANCELLED = notices.declare("cancelled", _cancelled, Topic.CHANGES, push=_UPDATE)
