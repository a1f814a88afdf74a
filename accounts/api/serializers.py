"""Serializers that the routes of several apps share."""

from rest_framework.fields import BooleanField, CharField, IntegerField

from accounts.models import Player
from core.api.fields import ChoiceField
from core.api.serializers import Serializer


class PlayerSerializer(Serializer):
    id = IntegerField()
    name = CharField()
    kind = ChoiceField(
        Player.Kind, help_text="`program` is a member's own bot, and `bot` is a house bot."
    )
    bot = BooleanField(source="is_labelled_bot", help_text="It is a program or a house bot.")
