"""Rounds in which no pair meets twice, built from algebra rather than found by trial.

Each construction seats players 0, 1, 2… at full tables of one size.
"""
