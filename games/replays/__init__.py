"""Finished hands: their lists, their replays and their proofs."""
