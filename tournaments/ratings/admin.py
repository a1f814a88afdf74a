from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import confirm_action
from accounts.admin.ordering import AlphabeticalOrderMixin
from accounts.names import name_key
from accounts.visitors import MemberRequest
from core.admin import ReadOnlyAdmin
from tournaments.models import Rating, RatingList
from tournaments.ratings import update


@admin.register(Rating)
class RatingAdmin(AlphabeticalOrderMixin, ReadOnlyAdmin[Rating]):
    list_display = ["player", "shown", "tables"]
    fields = ["player", "shown", "tables"]
    list_select_related = ["player"]
    ordering = ["-mu"]
    search_fields = ["player__name"]

    @admin.display(description=_("rating"), ordering="mu")
    def shown(self, rating: Rating) -> str:
        return f"{rating.number}{'?' * rating.is_provisional}"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Rating], search_term: str
    ) -> tuple[QuerySet[Rating], bool]:
        return queryset.filter(player__key__contains=name_key(search_term)), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"rating_list": RatingList.objects.first()})

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.rebuild_page)
        return [path("rebuild/", page, name="ratings_rebuild"), *super().get_urls()]

    def rebuild_page(self, request: MemberRequest) -> HttpResponse:
        def rebuild(_data: dict[str, Any]) -> str:
            update.rebuild(by=request.user)
            return gettext("The ratings have been rebuilt from the results.")

        return confirm_action(
            request,
            capfirst(self.opts.verbose_name_plural),
            title=gettext("Rebuild from results"),
            text=gettext(
                "Every rating and its history is worked out afresh from the finished tournaments."
                " If they were right, nothing changes."
            ),
            do=rebuild,
            back=reverse("admin:tournaments_rating_changelist"),
        )
