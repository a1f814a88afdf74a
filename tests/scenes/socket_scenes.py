"""Set-ups for the tests of tokens and limits."""

from accounts.models import Member
from accounts.sign_in import tokens
from tests.scenes import club_scenes
from tests.support import club


def table_with_tokens():
    """In a members-only club. Anna has two tokens, and Борис has one."""
    table = club_scenes.table(["Anna", "Борис"])
    club_scenes.members_only()
    anna, boris = (Member.objects.get(username=name) for name in table["sessions"])
    secrets = [tokens.create(owner, "bot") for owner in (anna, anna, boris)]
    return table | {"tokens": secrets, "first_token": anna.tokens.earliest("pk").pk}


def revoke_tokens(name):
    tokens.revoke_all(Member.objects.get(username=name))


def seat_everybody():
    """In fours. Returns each member's table, and a tournament for them to look at."""
    people, tables = list(Member.objects.order_by("pk")), {}
    for first in range(0, len(people), 4):
        four = people[first : first + 4]
        path = club.table_of(four, turn_seconds=600).get_absolute_url()
        tables |= {each.username: path for each in four}
    return {"tables": tables, "cup": club.tournament_of([]).get_absolute_url()}


def token_in_a_tournament_for_people():
    """The table, and both sign-ins of the player to move."""
    keys = club_scenes.sessions(["Anna", "Борис"])
    people = list(Member.objects.order_by("pk"))
    table = club.table_of(people, turn_seconds=600, programs_allowed=False)
    mover = club.look(table).to_move.player.member
    sign_ins = {"token": tokens.create(mover, "bot"), "session": keys[mover.username]}
    return {"path": table.get_absolute_url(), **sign_ins}
