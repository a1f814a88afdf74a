"""The language switch. The app's other views are in the package of their feature."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts import membership
from accounts.visitors import member_of


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    member, language = member_of(request), request.POST.get("language", "")
    if member and language in dict(settings.LANGUAGES):
        membership.choose_language(member, language)
    return i18n.set_language(request)
