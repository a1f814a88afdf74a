"""Signals that are sent after the commit, with `table_id`.

One can be lost in a crash, so a receiver may only speed up what the sweep would do anyway.
"""

from django.dispatch import Signal

table_closed = Signal()
table_held = Signal()
"""A table that keeps in step with others has finished its hand, and is waiting for them."""
