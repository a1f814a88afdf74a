"""The routes about the caller that draw on several apps: their account, seat, wallet and data."""

from base64 import b64decode
from datetime import time
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.fields import (
    BooleanField,
    CharField,
    DateTimeField,
    IntegerField,
    ListField,
    TimeField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import membership, names, notices
from accounts.api.base import ApiView, ListView
from accounts.api.serializers import PlayerSerializer
from accounts.avatars.faces import Face
from accounts.emails import addresses
from accounts.models import Member, Topic
from accounts.notices import topics
from accounts.notices.forms import INCOMPLETE_HOURS
from accounts.pictures import PictureField
from accounts.sign_in import handovers
from banks import ledger
from banks.models import Reason, Transfer
from core import pictures, rate_limits
from core.api.fields import ChoiceField
from core.api.filters import DateTimeFilter
from core.api.serializers import Serializer
from games import current_seats
from games.lifecycle import practice
from games.models import Table
from gorbclub.desk.members import avatars, data_export, name_changes
from gorbclub.web.daily_chips import top_up_if_broke
from gorbclub.web.statements import lines, pagination
from tournaments.models import Match, Tournament
from tournaments.pages.own_tournaments import own_tournaments
from tournaments.pages.reminders import reminders

LANGUAGES = dict(settings.LANGUAGES)


class QuietHoursSerializer(Serializer):
    start = TimeField(format="%H:%M", input_formats=["%H:%M"])
    end = TimeField(format="%H:%M", input_formats=["%H:%M"])

    def validate(self, attrs: dict[str, time]) -> dict[str, time]:
        if attrs["start"] == attrs["end"]:
            raise ValidationError(INCOMPLETE_HOURS)
        return attrs


class SettingsSerializer(Serializer):
    name = CharField(
        max_length=names.MAX_LENGTH,
        required=False,
        help_text="Your name at the table, which you also sign in with.",
    )
    face = ChoiceField(Face, required=False, help_text="Your picture. It removes your photo.")
    photo = CharField(
        required=False,
        help_text="Your picture: a JPEG, PNG, WebP or GIF in base64, small enough for the body's"
        f" limit. It is cut to a square of {pictures.AVATAR_SIDE} pixels.",
    )
    language = ChoiceField(
        LANGUAGES, allow_blank=True, required=False, help_text="Blank to follow `Accept-Language`."
    )
    email_topics = ListField(
        child=ChoiceField(Topic), required=False, help_text="What to be emailed about."
    )
    push_topics = ListField(
        child=ChoiceField(Topic), required=False, help_text="What your phone rings for."
    )
    quiet_hours = QuietHoursSerializer(
        required=False, allow_null=True, help_text="In the club's time zone. Null for none."
    )

    def validate_name(self, name: str) -> str:
        return names.cleaned(name)

    def validate_photo(self, encoded: str) -> Any:
        try:
            file = ContentFile(b64decode("".join(encoded.split()), validate=True), "photo")
        except ValueError:
            raise ValidationError(_("This is not base64.")) from None
        return PictureField(pictures.as_avatar).clean(file)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if {"face", "photo"} <= attrs.keys():
            raise ValidationError(_("Choose a face or a photo."))
        return attrs


class MeSerializer(Serializer):
    player = PlayerSerializer()
    role = ChoiceField(Member.Role)
    full_name = CharField()
    email = CharField()
    email_confirmed = BooleanField(
        help_text="Emails are sent only once `email` is confirmed on the site."
    )
    email_to_confirm = CharField(
        help_text="The address that waits to be confirmed. Empty if there is none."
    )
    joined_at = DateTimeField()
    language = ChoiceField(LANGUAGES, allow_blank=True)
    email_topics = ListField(child=ChoiceField(Topic))
    push_topics = ListField(child=ChoiceField(Topic))
    quiet_hours = QuietHoursSerializer(allow_null=True)
    chips = IntegerField(help_text="The chips in your wallet.")
    unread_notices = IntegerField()
    tournament_ids = ListField(
        child=IntegerField(),
        help_text="Unfinished tournaments that you have entered and not retired from.",
    )
    to_check_in = ListField(
        child=IntegerField(), help_text="Tournaments that will leave you out unless you check in."
    )
    absent_from = ListField(
        child=IntegerField(), help_text="Tournaments that will not seat you until you are back."
    )


class MeView(ApiView):
    reads_require_member = True

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """You, your wallet and your settings."""
        member, due = self.member, reminders(self.member)
        copied = ("player", "role", "full_name", "email", "joined_at", "language")
        data = {name: getattr(member, name) for name in copied} | {
            "email_confirmed": bool(addresses.confirmed_address(member)),
            "email_to_confirm": addresses.unconfirmed_address(member),
            **topics.summary(member),
            "chips": ledger.balance(member.player.wallet_id),
            "unread_notices": notices.unread([member.player_id]).get(member.player_id, 0),
            "tournament_ids": sorted(own_tournaments(member).entered),
            "to_check_in": [each.pk for each in due.to_check_in],
            "absent_from": [each.pk for each in due.absent_from],
        }
        return Response(MeSerializer(data).data)

    @extend_schema(request=SettingsSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change the settings that are sent."""
        if {"face", "photo"} & request.data.keys():
            avatars.count_attempt(self.member)
        self.write(self._save, self.validated_body(SettingsSerializer))
        self.member.refresh_from_db()
        return self.get(request)

    @transaction.atomic
    def _save(self, changes: dict[str, Any]) -> None:
        if "name" in changes:
            name_changes.change_own(self.member, changes["name"])
        if picture := changes.get("photo") or changes.get("face"):
            avatars.change_own(self.member, picture)
        if "language" in changes:
            membership.choose_language(self.member, changes["language"])
        if "email_topics" in changes:
            topics.choose(self.member, topics.EMAIL, changes["email_topics"])
        if "push_topics" in changes:
            topics.choose(self.member, topics.PUSH, changes["push_topics"])
        if "quiet_hours" in changes:
            hours = changes["quiet_hours"]
            topics.set_quiet_hours(self.member, hours and (hours["start"], hours["end"]))


class OwnSeatSerializer(Serializer):
    table = CharField(allow_null=True, help_text="The code of the table where you have a seat.")
    tournament_id = IntegerField(allow_null=True, help_text="The tournament that seated you there.")
    practice = CharField(allow_null=True, help_text="The code of your unfinished practice table.")


class OwnSeatView(ApiView):
    reads_require_member = True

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
    id = IntegerField()
    at = DateTimeField()
    reason = ChoiceField(Reason)
    change = IntegerField(help_text="Negative for chips that left the wallet.")
    balance = IntegerField(help_text="The wallet's balance just afterwards.")
    tournament_id = IntegerField(allow_null=True)
    table = CharField(allow_null=True, help_text="The table's code.")
    note = CharField(help_text="An organizer's reason for giving or taking chips.")


class StatementFilter(filters.FilterSet):  # type: ignore[misc]
    reason = filters.MultipleChoiceFilter("posting__reason", choices=Reason.choices, distinct=False)
    since = DateTimeFilter("posting__created_at", "gte")
    before = DateTimeFilter("posting__created_at", "lt")


class StatementView(ListView):
    reads_require_member = True
    queryset = Transfer.objects.none()
    filterset_class = StatementFilter

    @extend_schema(responses=StatementLineSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every chip that came into or left your wallet, the latest first."""
        wallets = self.member.player.wallets()

        def load(ids: list[int]) -> list[dict[str, Any]]:
            transfers = pagination.load_transfers(ids)
            return list(map(_statement_line, transfers, lines.lines_of(transfers, wallets)))

        ids = ledger.transfers_of(*wallets).values_list("pk", flat=True)
        return self.paginated_response(ids, StatementLineSerializer, load)


def _statement_line(transfer: Transfer, line: lines.StatementLine) -> dict[str, Any]:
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
    added = IntegerField()
    chips = IntegerField(help_text="The chips in your wallet now.")


class DailyChipsView(ApiView):
    @extend_schema(request=None, responses=DailyChipsSerializer)
    def post(self, request: Request) -> Response:
        """Take the daily top-up, if you are short of chips. A visit to the lobby does the same."""
        player, club = self.member.player, self.club
        added = self.write_returning(lambda: top_up_if_broke(player, club))
        return Response({"added": added, "chips": ledger.balance(player.wallet_id)})


class DataView(ApiView):
    reads_require_member = True

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        """Everything that the club keeps about you: the file that the site offers."""
        handovers.check_settled(self.member)
        too_often = _("Wait a minute, then try again.")
        rate_limits.enforce(
            f"download:{self.member.pk}", data_export.MAX_DOWNLOADS, message=too_often
        )
        return data_export.as_file(self.http_request, data_export.json_chunks(self.member))
