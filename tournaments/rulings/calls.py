"""A player's call for the organizer, which holds up the next round until it is answered."""

from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member, Player
from core.errors import Refusal
from tournaments.audit import Action, record
from tournaments.locking import locked, save_and_publish
from tournaments.models import Call, Placing, Tournament
from tournaments.rulings import notices

CALL_TIMEOUT = timedelta(minutes=10)
"""How long an unanswered call holds up the next round or the prizes."""


def unanswered() -> QuerySet[Call]:
    calls = Call.objects.filter(answered_at=None).order_by("pk")
    return calls.select_related("entry__player", "entry__tournament", "match__round")


def recent() -> QuerySet[Call]:
    """Return the past day's unanswered calls, in every tournament."""
    return unanswered().filter(at__gt=timezone.now() - timedelta(days=1))


def latest_placing(tournament: Tournament, player_id: int) -> Placing | None:
    own = Placing.objects.filter(entry__tournament=tournament, entry__player=player_id)
    return own.filter(match__is_walkover=False).select_related("match__round").order_by("pk").last()


def call(tournament_id: int, player: Player, text: str) -> Call:
    """Make a player's call, which concerns the table where they play or last played."""
    with locked(tournament_id) as tournament:
        if earlier := Call.objects.filter(
            entry__tournament=tournament, entry__player=player
        ).first():
            if earlier.answered_at is None and earlier.text == text:
                return earlier
            raise Refusal("already_called", _("You have used your one call in this tournament."))
        if not tournament.takes_calls:
            raise Refusal("not_running", _("This tournament is not playing."))
        placing = latest_placing(tournament, player.pk)
        if placing is None or placing.entry is None:
            raise Refusal("not_seated", _("You have not played at a table here yet."))
        made = Call.objects.create(entry=placing.entry, match=placing.match, text=text)
        notices.notify_organizers(made)
        save_and_publish(tournament)
        return made


def answer(call: Call, text: str, by: Member) -> None:
    with locked(call.entry.tournament_id) as tournament:
        if not unanswered().filter(pk=call.pk).update(answered_at=timezone.now(), answer=text):
            return
        record(
            tournament, by, Action.ANSWER, match=call.match, player=call.entry.player, reason=text
        )
        call.answer = text
        notices.notify_caller(call)
        if tournament.is_running:
            tournament.due_at = timezone.now()
        save_and_publish(tournament)


def hold_ends_at(tournament: Tournament) -> datetime | None:
    """Return when unanswered calls stop holding up the next round or the prizes, if any do."""
    unanswered = Call.objects.filter(entry__tournament=tournament, answered_at=None)
    latest = unanswered.filter(at__gt=timezone.now() - CALL_TIMEOUT).aggregate(at=Max("at"))["at"]
    return latest + CALL_TIMEOUT if latest else None
