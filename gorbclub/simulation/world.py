"""All that the people of a simulation share."""

from dataclasses import dataclass

from gorbclub.simulation.machine import Machine
from gorbclub.simulation.network import Network
from gorbclub.simulation.promises import Promises
from gorbclub.simulation.timeline import Timeline
from gorbclub.simulation.weather import Weather


@dataclass(frozen=True)
class World:
    timeline: Timeline
    weather: Weather
    machine: Machine
    network: Network
    promises: Promises

    @classmethod
    def of(cls, timeline: Timeline, weather: Weather) -> "World":
        machine = Machine(timeline, weather)
        promises = Promises(machine)
        machine.after_a_write = promises.check
        return cls(timeline, weather, machine, Network(timeline, weather, machine), promises)
