"""What tells one club from another, in any release's tables and whatever its name or key."""

from datetime import datetime

from django.db import connection

from accounts.models import Member


def of_this_club() -> datetime | None:
    """When its first member joined, to the microsecond. No member's row is ever deleted."""
    if Member._meta.db_table not in connection.introspection.table_names():
        return None
    return Member.objects.order_by("pk").values_list("joined_at", flat=True).first()
