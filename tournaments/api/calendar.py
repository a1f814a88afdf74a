"""The address of the caller's own calendar feed."""

from django.conf import settings
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.fields import CharField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.notices import recipients
from core.api.serializers import Serializer


class CalendarSerializer(Serializer):
    url = CharField(help_text="An iCalendar feed that needs no token, even in a members-only club.")


class CalendarView(ApiView):
    reads_require_member = True

    @extend_schema(responses=CalendarSerializer)
    def get(self, request: Request) -> Response:
        """Your own address for the club's calendar."""
        feed = reverse("own_feed", args=[recipients.feed_token(self.member)])
        return Response({"url": request.build_absolute_uri(settings.PUBLIC_URL + feed)})

    @extend_schema(request=None, responses=CalendarSerializer)
    def post(self, request: Request) -> Response:
        """Replace your calendar's address. The old one stops working."""
        self.write(recipients.replace_feed, self.member)
        return self.get(request)
