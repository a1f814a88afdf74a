"""Bots: one seat's sight in, one legal action out."""

from collections.abc import Callable
from random import Random

from games.bots.expert import expert
from games.bots.simple import greedy, random
from games.rules.cards import Action
from games.rules.sight import SeatSight

Bot = Callable[[SeatSight, Random], Action]

BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "expert": expert}
