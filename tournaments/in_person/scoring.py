"""Services that enter, confirm, dispute and decide a table's result. Each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts import changes
from accounts.models import Member
from core.errors import Refusal
from tournaments.audit import Action, record
from tournaments.in_person.figures import Figures
from tournaments.in_person.room import shown_matches
from tournaments.locking import check_running, locked, save_and_publish
from tournaments.models import Match, Scorecard, Tournament
from tournaments.rounds import match_results, progress


def enter(match_id: int, player_id: int, figures: Figures) -> Scorecard:
    """Enter a player's result. It confirms another player's if equal, and disputes it if not."""
    with _changing(match_id) as (tournament, match):
        _check_seated(match, player_id)
        figures.check(match.placings.count(), tournament.stack)
        latest = match.scorecards.last()
        if latest and latest.figures == figures:
            if not match.finished_at and latest.entered_by_id != player_id:
                _confirm(tournament, match, latest, player_id)
            return latest
        _check_open(tournament, match)
        if latest and latest.entered_by_id != player_id and not latest.disputed_by_id:
            latest.disputed_by_id = player_id
            latest.save(update_fields=["disputed_by"])
        card = match.scorecards.create(
            lines=figures.lines_as_json(), bank=figures.bank, entered_by_id=player_id
        )
        save_and_publish(tournament)
        return card


def confirm(match_id: int, player_id: int, seen: int) -> None:
    """Confirm the scorecard whose id is `seen`, which must still be the latest."""
    with _changing(match_id) as (tournament, match):
        _check_seated(match, player_id)
        card = _still_the_latest(match, seen)
        if not card.confirmed_by_id:
            _confirm(tournament, match, card, player_id)


def dispute(match_id: int, player_id: int, seen: int) -> None:
    with _changing(match_id) as (tournament, match):
        _check_seated(match, player_id)
        _check_open(tournament, match)
        card = _still_the_latest(match, seen)
        if card.entered_by_id == player_id:
            raise Refusal("own_result", _("You entered this result. Enter another to change it."))
        if not card.disputed_by_id:
            card.disputed_by_id = player_id
            card.save(update_fields=["disputed_by"])
            save_and_publish(tournament)


def decide(
    match_id: int, figures: Figures, reason: str, by: Member, seen: int | None = None
) -> None:
    """Enter an organizer's result, which is final. It needs a reason if a player disagrees.

    `seen` is the id of the latest scorecard that they were shown. A later one is not overruled.
    """
    with _changing(match_id) as (tournament, match):
        figures.check(match.placings.count(), tournament.stack)
        latest = match.scorecards.last()
        if latest and latest.confirmed_by_id and latest.figures == figures:
            return
        _check_open(tournament, match)
        overrules = latest is not None and latest.figures != figures
        if latest and overrules and seen not in (None, latest.pk):
            message = _("%(name)s has entered another result meanwhile. Look at it first.")
            raise Refusal("result_changed", message % {"name": latest.entered_by.name})
        if not reason and (overrules or match.scorecards.exclude(disputed_by=None).exists()):
            message = _("A player at this table says otherwise, so give a reason.")
            raise Refusal("needs_a_reason", message)
        match.scorecards.create(
            lines=figures.lines_as_json(),
            bank=figures.bank,
            entered_by_id=by.player_id,
            confirmed_by_id=by.player_id,
            is_organizers=True,
            is_own_table=match.is_own_table_of(by),
        )
        action = Action.OVERRULE if overrules else Action.SCORECARD
        edit = _differences(match, latest.figures, figures) if latest else ""
        record(tournament, by, action, match=match, changes=edit, reason=reason)
        _take_in(tournament, match)


def _differences(match: Match, old: Figures, new: Figures) -> str:
    def chairs(figures: Figures) -> list[str]:
        lines = zip(figures.places, figures.lines, strict=True)
        return [changes.place(place, line.stack) for place, line in lines]

    players = [each.player for each in match.placings.select_related("player").order_by("chair")]
    return changes.write(*zip(players, chairs(old), chairs(new), strict=True))


@contextmanager
def _changing(match_id: int) -> Iterator[tuple[Tournament, Match]]:
    """Lock the tournament, and yield it with the match.

    If the block makes the result final, the tournament is advanced here, so no caller has to.
    """
    tournament_id = Match.ever_drawn.values_list("round__tournament", flat=True).get(pk=match_id)
    with locked(tournament_id) as tournament:
        match = shown_matches(tournament).select_related("round").filter(pk=match_id).first()
        if match is None or not tournament.is_in_person:
            raise Refusal("result_not_taken", _("No result can be entered for this table."))
        was_open = match.finished_at is None
        yield tournament, match
    if was_open and Match.objects.filter(pk=match_id).exclude(finished_at=None).exists():
        progress.advance(tournament_id)


def _confirm(tournament: Tournament, match: Match, card: Scorecard, player_id: int) -> None:
    _check_open(tournament, match)
    if card.entered_by_id == player_id:
        raise Refusal("own_result", _("Another player at the table must confirm it."))
    if not card.awaits(player_id):
        message = _("This result is disputed. Enter another, or ask the organizer.")
        raise Refusal("disputed", message)
    card.confirmed_by_id = player_id
    card.save(update_fields=["confirmed_by"])
    _take_in(tournament, match)


def _take_in(tournament: Tournament, match: Match) -> None:
    """Store the result now, not in `advance`, so that the match is final with its scorecard."""
    match_results.collect(tournament, match.round)
    save_and_publish(tournament)


def _check_seated(match: Match, player_id: int) -> None:
    if not match.placings.filter(player=player_id).exists():
        raise Refusal("not_seated", _("Only a player at this table can do that."))


def _check_open(tournament: Tournament, match: Match) -> None:
    if match.finished_at:
        message = _("This table's result is already final. Only a ruling can change it.")
        raise Refusal("result_is_final", message)
    check_running(tournament)


def _still_the_latest(match: Match, seen: int) -> Scorecard:
    card = match.scorecards.last()
    if card is None or card.pk != seen:
        message = _("Somebody has entered another result meanwhile. Look at it first.")
        raise Refusal("result_changed", message)
    return card
