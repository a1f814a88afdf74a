"""What members do between moves: enter and leave tournaments, call, and play for wallet chips."""

from functools import partial
from typing import Any

from accounts.models import Player
from games.models import Table
from gorbclub.simulation.world import World
from tournaments import entries
from tournaments.models import Tournament
from tournaments.rulings import calls

_AT_A_CASUAL_TABLE = [*["sit"] * 4, "leave", "sit_out", "stay", "top_up", "pay_in"]


class Members:
    def __init__(self, world: World, people: list[Player], casual_table: Table | None) -> None:
        self._world, self._people, self._casual_table = world, people, casual_table
        self._rng = world.weather.rng
        if people:
            world.timeline.every(lambda: self._rng.uniform(0, 5), self._stir)

    def _stir(self) -> None:
        if self._world.weather.is_calm or not self._world.machine.is_up:
            return
        person, ask = self._rng.choice(self._people), self._world.network.ask
        if self._casual_table and self._rng.random() < 0.4:
            wish = self._rng.choice(_AT_A_CASUAL_TABLE)
            self._world.network.command(wish, self._casual_table.pk, person.pk)
            return
        tournament = self._rng.choice(Tournament.objects.order_by("pk"))
        actions: list[partial[Any]] = [partial(entries.join)] * 3
        if tournament.is_running:
            actions[:0] = [partial(entries.come_back)] * 8
            actions += [partial(entries.retire), partial(calls.call, text="Misdeal")]
        elif tournament.start_by_hand:
            return  # the one that was asked for has just the players that were asked for
        else:
            actions += [partial(entries.withdraw), *[partial(entries.check_in)] * 2]
        action = self._rng.choice(actions)
        what = f"{action.func.__name__} by {person.pk} in {tournament.pk}"
        ask(what, partial(action, tournament.pk, person))
