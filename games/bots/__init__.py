"""Bots: pure functions that take what one seat can see, and return a legal action."""

from collections.abc import Callable
from random import Random

from games.bots.expert import expert
from games.bots.simple import greedy, random
from games.rules.cards import Action
from games.rules.sight import SeatSight

Bot = Callable[[SeatSight, Random], Action]

BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "expert": expert}
