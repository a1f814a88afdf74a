from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.ordering import AlphabeticalOrderMixin
from accounts.models import AuditEntry
from core.admin import ReadOnlyAdmin


@admin.register(AuditEntry)
class AuditEntryAdmin(AlphabeticalOrderMixin, ReadOnlyAdmin[AuditEntry]):
    list_display = ["at", "organizer", "action", "player", "detail", "reason", "mark"]
    list_filter = ["action"]
    list_select_related = ["organizer", "player"]

    @admin.display(description=_("own table"))
    def mark(self, entry: AuditEntry) -> str:
        return gettext("the organizer's own table") if entry.is_own_table else ""
