"""Set-ups for the tests of deploy/."""

from django.db import connection
from django.urls import reverse

from accounts import membership
from accounts.models import Member, Topic
from accounts.notices import recipients
from accounts.sign_in import tokens
from accounts.signup import invitations
from games.house_bots import house_bots
from gorbclub.desk.check_in import links
from tests.support import club


def evening(organizer, player):
    """A table for `player` and a bot, and every kind of link."""
    organizer, player = (Member.objects.get(username=name) for name in (organizer, player))
    table = club.table_of([player, *house_bots("greedy", 1)], turn_seconds=120, deal_series="")
    late, forgetful = club.member("Дима"), club.member("Eva")
    return {
        "table": table.get_absolute_url(),
        "seed": table.hands.get().seed,
        "token": tokens.create(player, "a program"),
        "links": {
            "sign_in": links.create(late, organizer),
            "password": membership.reset_link(forgetful),
            "invitation": reverse(
                "invitation", args=[invitations.invite("", 1, 1, organizer).code]
            ),
            "calendar": reverse("own_feed", args=[recipients.feed_token(player)]),
            "letters": reverse(
                "unsubscribe", args=[recipients.unsubscribe_token(player, next(iter(Topic)))]
            ),
        },
    }


def break_sign_in_links():
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_signinlink RENAME TO elsewhere")
