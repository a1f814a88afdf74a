"""Members' other actions: entering tournaments, calling the organizer, joining a casual table."""

from functools import partial
from typing import Any

from accounts.models import Player
from games.models import Table
from gorbclub.simulation.context import Context
from tournaments.entries import registration
from tournaments.models import Tournament
from tournaments.rulings import calls

_CASUAL_COMMANDS = [*["sit"] * 4, "leave", "sit_out", "stay", "top_up", "pay_in"]


class Members:
    def __init__(self, context: Context, people: list[Player], casual_table: Table | None) -> None:
        self._context, self._people, self._casual_table = context, people, casual_table
        self._rng = context.rates.rng
        if people:
            context.timeline.every(lambda: self._rng.uniform(0, 5), self._act)

    def _act(self) -> None:
        if self._context.rates.are_over or not self._context.server.is_up:
            return
        person, ask = self._rng.choice(self._people), self._context.network.ask
        if self._casual_table and self._rng.random() < 0.4:
            command = self._rng.choice(_CASUAL_COMMANDS)
            self._context.network.command(command, self._casual_table.pk, person.pk)
            return
        tournament = self._rng.choice(Tournament.objects.order_by("pk"))
        actions: list[partial[Any]] = [partial(registration.join)] * 3
        if tournament.is_running:
            actions[:0] = [partial(registration.come_back)] * 8
            actions += [partial(registration.retire), partial(calls.call, text="Misdeal")]
        elif tournament.start_by_hand:
            return  # the main tournament keeps exactly the players that the command asked for
        else:
            actions += [partial(registration.withdraw), *[partial(registration.check_in)] * 2]
        action = self._rng.choice(actions)
        what = f"{action.func.__name__} by {person.pk} in {tournament.pk}"
        ask(what, partial(action, tournament.pk, person))
