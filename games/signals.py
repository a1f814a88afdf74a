"""Each is sent after the commit, with `table_id`. They only save time: nothing may need them."""

from django.dispatch import Signal

table_closed = Signal()
table_held = Signal()
"""A table that keeps in step with others has begun to wait for them."""
