"""Provably fair deals: the server's commitments, the players' randomness, and checks of both."""
