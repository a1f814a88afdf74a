"""The data behind the pages and the API for finished hands: summaries, replays and proofs."""
