"""An organizer who uses every control at random, and also does what a tournament needs of them."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import count
from typing import Any

from accounts import membership, wallets
from accounts.models import AuditEntry, Member, Player
from games.models import Seat
from gorbclub.simulation.context import Context
from gorbclub.simulation.invariants import check_stored_once
from tournaments import organizer_actions
from tournaments.control_room import announcements, pauses, seating, substitutes, timing
from tournaments.in_person import scoring
from tournaments.in_person.figures import Figures, Line
from tournaments.models import Match, Ruling, Tournament
from tournaments.rulings import calls, services

REASON = "Simulated"


class Organizer:
    def __init__(
        self, context: Context, member: Member, people: list[Player], main: Tournament
    ) -> None:
        self._context, self._member, self._people, self._main = context, member, people, main
        self._rng, self._tokens = context.rates.rng, count(1)
        self._random_actions = [
            *(self._pause, self._add_time, self._last_rotation, self._postpone, self._announce),
            *(self._set_rounds, self._redraw, self._swap, self._replace, self._remove),
            *(self._cancel, self._give_chips, self._suspend),
            *[self._rule] * 5,
        ]
        max_gap = self._rng.choice([6, 20, 60])
        context.timeline.every(lambda: self._rng.uniform(0, max_gap), self._act_at_random)
        context.timeline.every(lambda: self._rng.uniform(1, 12), self._do_required_actions)

    def _act_at_random(self) -> None:
        if self._context.server.is_up and not self._context.rates.are_over:
            self._rng.choice(self._random_actions)(
                self._rng.choice(Tournament.objects.order_by("pk"))
            )

    def _do_required_actions(self) -> None:
        """Do only what cannot happen without an organizer. All else must happen by itself."""
        if not self._context.server.is_up:
            return
        for tournament in Tournament.objects.filter(ended_at=None).order_by("pk"):
            if tournament.is_scheduled and tournament.start_by_hand:
                self._start(tournament)
            if tournament.paused_at or _in_play(tournament).exclude(table__paused_at=None):
                self._ask(pauses.resume, tournament.pk)
            if held := seating.held_round(tournament):
                if seating.is_out_of_date(tournament, held):
                    self._ask(seating.redraw, held, REASON)
                else:
                    self._ask(seating.release, held)
            if tournament.is_in_person and (match := self._one_of(_in_play(tournament))):
                self._enter_result(match)
        for call in calls.unanswered():
            self._ask(calls.answer, call, REASON)

    def _ask(self, action: Callable[..., object], *arguments: Any, **more: Any) -> None:
        what = f"{action.__name__}({', '.join(str(each) for each in arguments)})"
        self._context.network.ask(what, partial(action, *arguments, by=self._member, **more))

    def _ask_once(self, action: Callable[..., object], *arguments: Any, **more: Any) -> None:
        """Request an action that carries a token, and check that it is stored at most once."""
        token = f"t{next(self._tokens)}"
        work = partial(action, *arguments, by=self._member, token=token, **more)
        what = f"{action.__name__} {token}"
        if action is wallets.adjust:
            rows = AuditEntry.objects.filter(posting__key__contains=f":{token}:")
        else:
            rows = AuditEntry.objects.filter(token=token)
        self._context.network.ask(what, work, partial(check_stored_once, what, rows))

    def _one_of(self, rows: Any) -> Any:
        found = list(rows.order_by("pk"))
        return self._rng.choice(found) if found else None

    def _a_table_or_all(self, tournament: Tournament) -> Match | None:
        return self._rng.choice([None, self._one_of(_in_play(tournament))])

    def _start(self, tournament: Tournament) -> None:
        coming = tournament.still_playing()
        if tournament.is_checking_in:
            coming = coming.filter(is_checked_in=True) | coming.filter(player__member=None)
        if coming.count() >= tournament.min_players:
            self._ask(organizer_actions.start, tournament.pk)
        else:
            self._ask(organizer_actions.cancel, tournament.pk, REASON)

    def _enter_result(self, match: Match) -> None:
        players = list(match.placings.values_list("player", flat=True))
        figures = Figures(tuple(Line(place=self._rng.randint(1, len(players))) for _ in players))
        for player in self._rng.sample(players, self._rng.choice([0, 1, 2, 2])):
            enter = partial(scoring.enter, match.pk, player, figures)
            self._context.network.ask(f"a scorecard from {player}", enter)
        if self._rng.random() < 0.3:
            self._ask(scoring.decide, match.pk, figures, REASON)

    def _pause(self, tournament: Tournament) -> None:
        self._ask(pauses.pause, tournament.pk, match=self._a_table_or_all(tournament))

    def _add_time(self, tournament: Tournament) -> None:
        self._ask_once(timing.add_time, tournament.pk, 1, match=self._a_table_or_all(tournament))

    def _last_rotation(self, tournament: Tournament) -> None:
        self._ask(timing.call_last_rotation, tournament.pk, match=self._a_table_or_all(tournament))

    def _postpone(self, tournament: Tournament) -> None:
        self._ask_once(timing.postpone, tournament.pk, 1)
        if self._rng.random() < 0.7:
            self._ask(timing.end_break, tournament.pk)

    def _announce(self, tournament: Tournament) -> None:
        self._ask_once(announcements.announce, tournament.pk, "Tea is ready")

    def _set_rounds(self, tournament: Tournament) -> None:
        self._ask(timing.set_rounds, tournament.pk, self._rng.randint(1, 3))

    def _redraw(self, tournament: Tournament) -> None:
        if round_ := seating.held_round(tournament) or tournament.rounds.order_by("pk").last():
            self._ask(seating.redraw, round_, REASON)

    def _swap(self, tournament: Tournament) -> None:
        if held := seating.held_round(tournament):
            one, other = (self._one_of(tournament.entries).player_id for _ in range(2))
            self._ask_once(seating.swap, held, one, other)

    def _replace(self, tournament: Tournament) -> None:
        seats = Seat.objects.filter(table__match__in=_in_play(tournament), left_at=None)
        if seat := self._one_of(seats):
            substitute = self._rng.choice([None, self._rng.choice(self._people)])
            self._ask(substitutes.replace, seat.table.match, seat.pk, substitute, REASON)

    def _remove(self, tournament: Tournament) -> None:
        keeps_its_players = tournament == self._main and tournament.is_scheduled
        if not keeps_its_players and (entry := self._one_of(tournament.entries)):
            self._ask(organizer_actions.remove, entry, REASON)

    def _cancel(self, tournament: Tournament) -> None:
        if tournament != self._main:
            self._ask(organizer_actions.cancel, tournament.pk, REASON)

    def _give_chips(self, _tournament: Tournament) -> None:
        amount = self._rng.choice([-950, -800, -100, 50])
        self._ask_once(wallets.adjust, self._rng.choice(self._people), amount, REASON)

    def _suspend(self, _tournament: Tournament) -> None:
        if self._main.rounds.exists():
            member = self._rng.choice(self._people).member
            change = partial(self._ask, membership.set_role_or_access, member, None, reason=REASON)
            change(False)
            self._context.timeline.after(self._context.rates.duration(100), partial(change, True))

    def _rule(self, tournament: Tournament) -> None:
        token, details = f"t{next(self._tokens)}", self._a_ruling(tournament)
        if None in details.values():
            return
        fields = {"tournament_id": tournament.pk, "organizer": self._member, "reason": REASON}
        what = f"ruling {token}, {details['kind']} in {tournament.pk}"
        self._context.network.ask(
            what,
            lambda: services.make_ruling(Ruling(token=token, **fields, **details)),
            partial(check_stored_once, what, Ruling.objects.filter(token=token)),
        )

    def _a_ruling(self, tournament: Tournament) -> dict[str, Any]:
        kind = self._rng.choice(Ruling.Kind.values)
        if kind == Ruling.Kind.REVERSAL:
            made = tournament.rulings.exclude(kind=Ruling.Kind.REVERSAL)
            return {"kind": kind, "reverses": self._one_of(made)}
        if kind in (Ruling.Kind.POINTS, Ruling.Kind.DISQUALIFICATION):
            points = Decimal(self._rng.choice([-2, 1]) * (kind == Ruling.Kind.POINTS))
            return {"kind": kind, "entry": self._one_of(tournament.entries), "points": points}
        played = Match.objects.filter(round__tournament=tournament, finished_at__isnull=False)
        match = self._one_of(played)
        if match is None or kind == Ruling.Kind.VOID:
            return {"kind": kind, "match": match}
        chairs = match.placings.count()
        order = self._rng.sample(range(1, chairs + 1), chairs)
        results = [{"place": place, "absent": False, "chips": 0} for place in order]
        return {"kind": kind, "match": match, "results": results}


def _in_play(tournament: Tournament) -> Any:
    return Match.objects.filter(round__tournament=tournament, finished_at=None)
