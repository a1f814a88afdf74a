"""Plays a tournament's rounds: the draw, the tables, the results, and at last the prizes.

`progress.advance` drives all of it.
"""
