from autobahn.exception import Disconnected

from realtime.consumer import LiveConsumer


class Steady(LiveConsumer):
    subject = 1

    @classmethod
    def versions(cls, subjects):
        return {1: 7}


async def test_a_socket_that_is_closing_costs_the_others_no_heartbeat(committing):
    closing, other, heard = Steady(), Steady(), []

    async def refuse(message):
        raise Disconnected

    async def hear(message):
        heard.append(message["text"])

    closing.base_send, other.base_send = refuse, hear
    await Steady.send_beats([closing, other])
    assert heard == ['{"type":"beat","version":7}']
