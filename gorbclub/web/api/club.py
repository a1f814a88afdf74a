"""The club itself."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.models import Club
from accounts.visitors import club_of
from core.api.fields import flag, one_of, text, whole
from core.api.serializers import Serializer
from gorbclub.web import featured


class ClubSerializer(Serializer):
    name = text()
    time_zone = text()
    joining = one_of(Club.Joining)
    members_only = flag()
    offers_practice = flag()
    welcome_chips = whole()
    daily_chips = whole()
    featured_table = text("The code of the table on the “now playing” page.", null=True)


class ClubView(ApiView):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request) -> Response:
        """The club's settings, and the table most worth watching."""
        facts = vars(club_of(request._request)) | {"featured_table": featured.table_code()}
        return Response(ClubSerializer(facts).data)


urlpatterns = [path("club/", ClubView.as_view())]
