"""Play at an open table: moves, clocks, chips and views.

Start with `commands` for what players can send, and `changes` for how a table is changed and saved.
This is the hot path, so a change here should add no query or allocation to each move.
"""
