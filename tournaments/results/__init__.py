"""What follows from the stored results: a snapshot, its standings, and the prizes.

The ranking itself, with its tie-breaks, is in `tournaments.formats.ranking`.
"""
