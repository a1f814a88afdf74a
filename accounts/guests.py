"""A guest is a player with no sign-in, known only by their session."""

import secrets

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import membership
from accounts.models import Player
from accounts.visitors import GUEST_KEY, player_id_of
from core.errors import Refusal


def player_or_guest(request: HttpRequest) -> Player:
    if player_id := player_id_of(request.user, request.session):
        return Player.objects.get(pk=player_id)
    digits = 3
    while True:
        name = _("Guest %(number)s") % {"number": secrets.randbelow(10**digits)}
        try:
            guest = membership.create_player(name, Player.Kind.GUEST)
        except Refusal:  # the name is taken
            digits += 1
        else:
            request.session[GUEST_KEY] = guest.pk
            return guest
