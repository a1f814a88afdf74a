"""The parts of a fault simulation that its clients, members and organizer share."""

from dataclasses import dataclass

from gorbclub.simulation.faults import FaultRates
from gorbclub.simulation.invariants import Invariants
from gorbclub.simulation.network import Network
from gorbclub.simulation.server import Server
from gorbclub.simulation.timeline import Timeline


@dataclass(frozen=True)
class Context:
    timeline: Timeline
    rates: FaultRates
    server: Server
    network: Network
    invariants: Invariants

    @classmethod
    def of(cls, timeline: Timeline, rates: FaultRates) -> "Context":
        server = Server(timeline, rates)
        invariants = Invariants(server)
        server.after_write = invariants.check
        network = Network(timeline, rates, server, invariants)
        return cls(timeline, rates, server, network, invariants)
