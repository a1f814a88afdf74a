"""Sockets, fan-out and the channel layer. Nothing here knows about cards."""
