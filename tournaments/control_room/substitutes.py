"""Gives the chair of a player who has left to another member, or to a bot."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import Member, Player
from core.errors import Refusal
from games.engine.changes import changing
from games.house_bots import DEFAULT_LEVEL, spare_bot
from games.lifecycle import substitutes
from games.lifecycle.controls import stand_up
from games.models import Seat, Table
from tournaments.audit import Action, record
from tournaments.control_room.notices import CALLED_UP, REPLACED
from tournaments.control_room.preconditions import in_play
from tournaments.entries import registration
from tournaments.locking import running, save_and_publish
from tournaments.models import Match, Placing, Tournament


def free_members(match: Match) -> QuerySet[Player]:
    """Return the members who could be a substitute in this match.

    They are at no tournament table, are not about to be, and have not already sat at this one.
    """
    seats = Seat.objects.filter(left_at=None, table__kind=Table.Kind.MATCH)
    in_a_match = Placing.objects.filter(
        match__finished_at=None,
        round__tournament__ended_at=None,
        round__tournament__is_backdated=False,
    )
    kinds = Player.MEMBER_KINDS if match.round.tournament.programs_allowed else [Player.Kind.MEMBER]
    return Player.objects.filter(kind__in=kinds, member__is_active=True).exclude(
        Q(pk__in=Seat.objects.filter(table__match=match).values("player"))
        | Q(pk__in=seats.values("player"))
        | Q(pk__in=seats.exclude(replaced_by=None).values("replaced_by"))
        | Q(pk__in=in_a_match.values("player"))
    )


def replace(
    match: Match, seat_id: int, substitute: Player | None, reason: str, by: Member, level: str = ""
) -> Player:
    """Give a seat to `substitute`, or else to a bot of `level`. Return who will take it."""
    with running(match.round.tournament_id) as tournament:
        seats = Seat.objects.filter(pk=seat_id, table__match=match)
        outgoing = seats.exclude(player__kind=Player.Kind.BOT).first()
        if outgoing is None:
            raise Refusal("not_seated", _("That player is not at this table."))
        if earlier := outgoing.replaced_by:
            if earlier == substitute or (earlier.is_house_bot and substitute is None):
                return earlier
            raise Refusal("replaced", _("That player has already been replaced."))
        table = in_play(tournament, match).get()
        # This comes first as tables are locked before players, and a refusal rolls it back.
        if substitute:
            stand_up([substitute])
        with changing(table.pk) as live:
            if live.table.closed_at:
                raise Refusal("not_playing", _("That table is not playing."))
            seat = live.seat_of(outgoing.player_id)
            if not substitutes.can_be_replaced(live, seat):
                raise Refusal(
                    "too_late",
                    _("It is too late for a substitute. The clock plays for anybody who has left."),
                )
            chosen = (
                _call_up(match, substitute)
                if substitute
                else _spare_bot(tournament, table, level or DEFAULT_LEVEL)
            )
            substitutes.replace(live, seat, chosen)
        # A substitute who leaves has missed no round of their own entry.
        if not outgoing.is_substitute:
            tournament.entries.filter(player=outgoing.player).update(is_away=True)
        record(
            tournament,
            by,
            Action.SUBSTITUTE,
            f"{outgoing.player.shown_name} → {chosen.shown_name}",
            match=match,
            player=outgoing.player,
            reason=reason,
        )
        key, name, url = str(outgoing.pk), tournament.name, tournament.get_absolute_url()
        notices.send(REPLACED, [outgoing.player_id], key, url, name=name, reason=reason)
        notices.send(
            CALLED_UP, [chosen.pk], key, table.get_absolute_url(), name=name, number=match.number
        )
        save_and_publish(tournament)
        return chosen


def _call_up(match: Match, member: Player) -> Player:
    # Lock the player as a draw does, so that another tournament cannot seat them meanwhile.
    member = Player.objects.select_for_update(no_key=True).get(pk=member.pk)
    registration.check_may_enter(match.round.tournament, member)
    # Any seat that they are not leaving was taken after `replace` stood them up.
    has_sat_down = Seat.objects.filter(player=member, left_at=None, is_leaving=False).exists()
    if has_sat_down or not free_members(match).filter(pk=member.pk).exists():
        message = _("%(name)s is not free to take this chair.") % {"name": member.name}
        raise Refusal("not_free", message)
    return member


def _spare_bot(tournament: Tournament, table: Table, level: str) -> Player:
    """Return a bot that has not entered, since the others would take an entrant for a rival."""
    entered = tournament.entries.filter(player__kind=Player.Kind.BOT)
    taken = set(entered.values_list("player", flat=True))
    taken.update(*table.seats.values_list("player", "replaced_by"))
    return spare_bot(level, besides=taken)
