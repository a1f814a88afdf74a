"""Of the stored addresses, only those that were confirmed by a letter stay in use.

Saying yes at a sign-in link does not count: it misses a typo, and an organizer may have said it.
Members who have signed in and whose address is not confirmed are sent a code.
"""

from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F
from django.utils import timezone


def sort_addresses(apps: Any, schema_editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    members, recipients = rows("accounts", "Member"), rows("accounts", "Recipient")
    addresses = rows("account", "EmailAddress")
    for each in addresses.filter(verified=True, email__iexact=F("user__email")):
        state = {"confirmed_email": each.user.email}
        recipients.update_or_create(member_id=each.user_id, defaults=state)
    # A change that was not finished.
    for each in addresses.exclude(email__iexact=F("user__email")).order_by("pk"):
        confirmed = recipients.filter(member=each.user_id).exclude(confirmed_email="")
        if not confirmed.update(new_email=each.email):
            members.filter(pk=each.user_id, email="").update(email=each.email)
    addresses.all().delete()

    if settings.SENDS_MAIL:
        known = members.filter(is_active=True, last_login__isnull=False).exclude(email="")
        for member in known.exclude(reader__confirmed_email=F("email")):
            rows("accounts", "AccountEmail").create(
                member=member,
                kind="confirmation",
                address=member.email,
                letter="pending",
                due_at=timezone.now(),
            )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_confirmed_emails"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(sort_addresses, migrations.RunPython.noop)]
