"""All that the people of a simulation share."""

from dataclasses import dataclass

from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.machine import Machine
from gorbclub.simulation.network import Network
from gorbclub.simulation.promises import Promises
from gorbclub.simulation.timeline import Timeline


@dataclass(frozen=True)
class World:
    timeline: Timeline
    weather: FaultRates
    machine: Machine
    network: Network
    promises: Promises

    @classmethod
    def of(cls, timeline: Timeline, weather: FaultRates) -> "World":
        machine = Machine(timeline, weather)
        promises = Promises(machine)
        machine.after_a_write = promises.check
        network = Network(timeline, weather, machine, promises)
        return cls(timeline, weather, machine, network, promises)
