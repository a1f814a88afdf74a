"""Serializers that the routes of several apps share."""

from rest_framework.fields import BooleanField, CharField, IntegerField

from accounts.models import Player
from core.api.fields import ChoiceField
from core.api.serializers import Serializer

AVATAR = "The address of a square picture, on this server. An SVG's fragment picks the face."
NAME_RU = "A house bot's name in Russian. It is null for everybody else."


class PlayerSerializer(Serializer):
    id = IntegerField()
    name = CharField()
    name_ru = CharField(source="russian_name", allow_null=True, help_text=NAME_RU)
    avatar = CharField(source="avatar_url", help_text=AVATAR)
    kind = ChoiceField(
        Player.Kind, help_text="`program` is a member's own bot, and `bot` is a house bot."
    )
    bot = BooleanField(source="is_labelled_bot", help_text="It is a program or a house bot.")
