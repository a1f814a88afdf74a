import re
from functools import reduce
from operator import or_

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts import bot_names, changes
from accounts.admin.ordering import AlphabeticalOrderMixin
from accounts.models import AuditEntry
from accounts.names import has_in_any_case, in_any_case
from core.admin import ReadOnlyAdmin

MAX_WORDS = 8


@admin.register(AuditEntry)
class AuditEntryAdmin(AlphabeticalOrderMixin, ReadOnlyAdmin[AuditEntry]):
    list_display = ["action", "at", "organizer", "player", "what_changed", "reason"]
    fields = ["action", "at", "organizer", "player", "what_changed", "reason"]
    list_filter = ["action"]
    list_select_related = ["organizer", "player"]
    search_fields = ["detail", "changes", "reason", "organizer__username", "player__name"]
    search_help_text = _("A name, or any word")

    @admin.display(description=_("details"))
    def what_changed(self, entry: AuditEntry) -> str:
        page = {"entry": entry, "changes": changes.read(entry.changes)}
        is_empty = not (entry.detail or entry.changes or entry.is_own_table)
        return "" if is_empty else render_to_string("admin/accounts/changes.html", page)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        """Find entries that have every word. Django's search is case-blind only in ASCII."""
        for word in search_term.split()[:MAX_WORDS]:
            pattern = re.compile(in_any_case(word))
            actions = [each for each in AuditEntry.Action if pattern.search(str(each.label))]
            texts = (has_in_any_case(field, word) for field in self.search_fields)
            translated = Q(action__in=actions) | bot_names.matching(word, "player__")
            queryset = queryset.filter(reduce(or_, texts, translated))
        return queryset, False
