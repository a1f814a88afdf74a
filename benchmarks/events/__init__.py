"""Times every page and organizer's action of an event, in every format, beside a live table.

For each it gives the time, and the longest that a move at the live table took meanwhile.
"""
