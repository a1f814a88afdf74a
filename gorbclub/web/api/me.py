"""The caller's own account, wallet and notices."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpResponseBase
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import membership, notices
from accounts.api.base import ApiView, ListView
from accounts.emails import addresses
from accounts.models import Member, Notice, Topic
from accounts.notices import recipients
from accounts.sign_in import handovers
from accounts.visitors import club_of
from banks import ledger
from banks.models import Reason, Transfer
from core import rate_limits
from core.api import fields
from core.api.fields import an_id, flag, moment, one_of, several, text, whole
from core.api.filters import BooleanFilter, DateTimeFilter
from core.api.serializers import PlayerSerializer, Serializer
from games import current_seats
from games.lifecycle import practice
from games.models import Table
from gorbclub.desk.members import data_export
from gorbclub.web.daily_chips import top_up_if_broke
from gorbclub.web.statements import lines, pagination
from tournaments.models import Match, Tournament
from tournaments.pages.own_tournaments import own_tournaments
from tournaments.pages.reminders import reminders

LANGUAGES = dict(settings.LANGUAGES)
NOTICE_KINDS = sorted(notices.KINDS)


class SettingsSerializer(Serializer):
    language = one_of(
        LANGUAGES, "Blank to follow `Accept-Language`.", allow_blank=True, required=False
    )
    email_topics = several(one_of(Topic), "What to be emailed about.", required=False)


class MeSerializer(Serializer):
    player = PlayerSerializer()
    role = one_of(Member.Role)
    full_name = text()
    email = text()
    email_confirmed = flag("Letters go to `email` only once it is confirmed, on the site.")
    email_to_confirm = text("`email`, or the address that is to replace it. Empty if none waits.")
    joined_at = moment()
    language = one_of(LANGUAGES, allow_blank=True)
    email_topics = several(one_of(Topic))
    chips = whole("In the wallet.")
    unread_notices = whole()
    tournament_ids = several(whole(), "Those that you are in and that have yet to end.")
    to_check_in = several(whole(), "Tournaments that will leave you out unless you check in.")
    absent_from = several(whole(), "Tournaments that will not seat you until you are back.")


class MeView(ApiView):
    reads_need_a_member = True

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """You, your wallet and your settings."""
        member, due = self.member, reminders(self.member)
        own = ("player", "role", "full_name", "email", "joined_at", "language")
        found = {name: getattr(member, name) for name in own} | {
            "email_confirmed": bool(addresses.confirmed_address(member)),
            "email_to_confirm": addresses.unconfirmed_address(member),
            "email_topics": notices.wanted_topics(member),
            "chips": ledger.balance(member.player.wallet_id),
            "unread_notices": notices.unread([member.player_id]).get(member.player_id, 0),
            "tournament_ids": sorted(own_tournaments(member).entered),
            "to_check_in": [each.pk for each in due.to_check_in],
            "absent_from": [each.pk for each in due.absent_from],
        }
        return Response(MeSerializer(found).data)

    @extend_schema(request=SettingsSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change the settings that are sent."""
        self.write(self._save, self.validated(SettingsSerializer))
        return self.get(request)

    @transaction.atomic
    def _save(self, chosen: dict[str, Any]) -> None:
        if "language" in chosen:
            membership.choose_language(self.member, chosen["language"])
        if "email_topics" in chosen:
            notices.choose_topics(self.member, chosen["email_topics"])


class OwnSeatSerializer(Serializer):
    table = text("The code of the table where you have a seat.", null=True)
    tournament_id = whole("The tournament that seated you there.", null=True)
    practice = text("The code of your unfinished practice table.", null=True)


class OwnSeatView(ApiView):
    reads_need_a_member = True

    @extend_schema(responses=OwnSeatSerializer)
    def get(self, request: Request) -> Response:
        """Where you are to play now."""
        seat = current_seats.current_seat(self.member.player_id)
        unfinished = practice.unfinished(self.member.player_id)
        matches = Match.objects.filter(table=seat.table) if seat else Match.objects.none()
        return Response(
            {
                "table": seat and seat.table.code,
                "tournament_id": matches.values_list("round__tournament", flat=True).first(),
                "practice": unfinished and unfinished.code,
            }
        )


class StatementLineSerializer(Serializer):
    id = whole()
    at = moment()
    reason = one_of(Reason)
    change = whole("Negative for chips that left the wallet.")
    balance = whole("Just afterwards.")
    tournament_id = whole(null=True)
    table = text("Its code.", null=True)
    note = text("An organizer's reason for giving or taking chips.")


class StatementFilter(filters.FilterSet):  # type: ignore[misc]
    reason = filters.MultipleChoiceFilter("posting__reason", choices=Reason.choices, distinct=False)
    since = DateTimeFilter("posting__created_at", "gte")
    before = DateTimeFilter("posting__created_at", "lt")


class StatementView(ListView):
    reads_need_a_member = True
    queryset = Transfer.objects.none()
    filterset_class = StatementFilter

    @extend_schema(responses=StatementLineSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every chip that came into or left your wallet, the latest first."""
        wallet = self.member.player.wallet_id
        return self.page_of(
            ledger.transfers_of(wallet).values_list("pk", flat=True),
            StatementLineSerializer,
            lambda ids: [_line(transfer, wallet) for transfer in pagination.load_transfers(ids)],
        )


def _line(transfer: Transfer, wallet: int) -> dict[str, Any]:
    line = lines.StatementLine.of(transfer, wallet)
    return {
        "id": transfer.pk,
        "at": line.posting.created_at,
        "reason": line.posting.reason,
        "change": line.change,
        "balance": line.balance,
        "tournament_id": line.about.pk if isinstance(line.about, Tournament) else None,
        "table": line.about.code if isinstance(line.about, Table) else None,
        "note": line.note,
    }


class DailyChipsSerializer(Serializer):
    added = whole()
    chips = whole("In the wallet now.")


class DailyChipsView(ApiView):
    @extend_schema(request=None, responses=DailyChipsSerializer)
    def post(self, request: Request) -> Response:
        """Take the daily top-up, if you are short of chips. A visit to the lobby does the same."""
        player, club = self.member.player, club_of(request._request)
        added = self.write_returning(lambda: top_up_if_broke(player, club))
        return Response({"added": added, "chips": ledger.balance(player.wallet_id)})


class NoticeSerializer(Serializer):
    id = whole()
    at = moment()
    kind = one_of(NOTICE_KINDS)
    text = fields.text()
    url = fields.text("The path of the page that it is about.")
    read = flag(source="is_read")


class NoticeFilter(filters.FilterSet):  # type: ignore[misc]
    read = BooleanFilter("is_read")
    kind = filters.ChoiceFilter(choices=[(kind, kind) for kind in NOTICE_KINDS])


class NoticesView(ListView):
    reads_need_a_member = True
    queryset = Notice.objects.none()
    filterset_class = NoticeFilter

    @extend_schema(responses=NoticeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your notices, the latest first. Listing them does not mark them as read."""
        return self.page_of(
            self.member.notices.order_by("-pk"),
            NoticeSerializer,
            lambda page: [vars(each) | {"text": notices.text_of(each)} for each in page],
        )


class MarkReadSerializer(Serializer):
    up_to = an_id("The id of the latest notice that you have read.")


class MarkReadView(ApiView):
    @extend_schema(request=MarkReadSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mark a notice and all before it as read."""
        read = self.member.notices.filter(
            pk__lte=self.validated(MarkReadSerializer)["up_to"], is_read=False
        )
        self.write(notices.mark_read, self.member, list(read))
        return Response(status=204)


class CalendarSerializer(Serializer):
    url = text("An iCalendar feed that needs no token, even in a members-only club.")


class CalendarView(ApiView):
    reads_need_a_member = True

    @extend_schema(responses=CalendarSerializer)
    def get(self, request: Request) -> Response:
        """Your own address for the club's calendar."""
        feed = reverse("own_feed", args=[recipients.feed_token(self.member)])
        return Response({"url": request.build_absolute_uri(settings.PUBLIC_URL + feed)})

    @extend_schema(request=None, responses=CalendarSerializer)
    def post(self, request: Request) -> Response:
        """Replace that address. The old one stops working."""
        self.write(recipients.replace_feed, self.member)
        return self.get(request)


class DataView(ApiView):
    reads_need_a_member = True

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        """Everything that the club keeps about you: the file that the site offers."""
        handovers.check_settled(self.member)
        too_often = _("Wait a minute, then try again.")
        rate_limits.enforce(
            f"download:{self.member.pk}", data_export.MAX_DOWNLOADS, message=too_often
        )
        return data_export.as_file(request._request, data_export.json_chunks(self.member))


urlpatterns = [
    path("me/", MeView.as_view()),
    path("me/seat/", OwnSeatView.as_view()),
    path("me/statement/", StatementView.as_view()),
    path("me/daily-chips/", DailyChipsView.as_view()),
    path("me/notices/", NoticesView.as_view()),
    path("me/notices/read/", MarkReadView.as_view()),
    path("me/calendar/", CalendarView.as_view()),
    path("me/data/", DataView.as_view()),
]
