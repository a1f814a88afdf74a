from django.dispatch import Signal

table_closed = Signal()
"""Sent after the commit, with `table_id`. It only saves time: nothing may depend on it."""
