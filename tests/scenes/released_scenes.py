"""A small club with one of most things, stopped in mid-hand, and what its API said of it."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import time_machine

from accounts.models import Member
from accounts.sign_in import tokens
from accounts.signup import applications, invitations
from accounts.zones import club_today
from banks.models import Account, Currency
from coach import reviews
from games.engine.table_view import view_for
from games.lifecycle import casual, practice
from games.models import Table
from gorbclub.desk.check_in import links
from tests.scenes import coach_scenes, real_card_scenes
from tests.support import club, second_factor
from tests.support.api import Caller
from tournaments.control_room import announcements
from tournaments.entries import registration
from tournaments.models import KeptApart, Season
from tournaments.rounds import progress
from tournaments.rulings import calls
from tournaments.schedule import recurring
from tournaments.seasons import services as seasons

LONG_AGO = datetime(2024, 3, 1, 18, tzinfo=UTC)
"""So that on any machine it opens as a club that has been switched off for years."""
SHORT = {"round_count": 1, "buy_in": 50}


def club_in_mid_hand():
    with time_machine.travel(LONG_AGO, tick=False) as clock:
        olga, people = club.member("Ольга", role="organizer"), club.members(4)
        anna = Caller(people[0])
        season, finished = _a_season(olga, people, clock)
        casual_table = _a_casual_game(people, clock)
        _paperwork(olga, people)
        cup, table = _a_cup_in_mid_hand(olga, people, clock)
        anna.post(f"tables/{table.code}/chat/", text="Удачи!")

        paths = ["me/statement/", "ratings/", f"seasons/{season.pk}/standings/"]
        paths += [f"tables/{casual_table.code}/hands/1/{part}/" for part in ("record", "review")]
        parts = ("standings", "rulings", "rounds/1/tables")
        paths += [f"tournaments/{each.pk}/{part}/" for each in finished for part in parts]
        answers = {path: anna.get(path) for path in paths}
        view = anna.get(f"tables/{table.code}/")
        answers[f"tables/{table.code}/"] = {
            "you": view["you"],
            "table": {key: view["table"][key] for key in ("hand", "bank", "hand_number")},
        }
        return {
            "tokens": {person.username: tokens.create(person, "Kept") for person in people},
            "reader": people[0].username,
            "answers": answers,
            "running": cup.pk,
        }


def every_table_in_mid_hand():
    """One of each kind, in its second hand, with antes in the bank and a member to move."""
    with time_machine.travel(LONG_AGO, tick=False) as clock:
        people = [club.member(f"Игрок {number}") for number in range(1, 10)]
        settings = {"table_size": 2, "turn_seconds": 600, "programs_allowed": True, **SHORT}
        swiss = club.tournament_of(people[:2], name="Swiss", **settings)
        duplicate = club.tournament_of(
            people[2:6], name="Duplicate", format="duplicate", **settings
        )
        for cup in (swiss, duplicate):
            club.start(cup, clock)
        club.casual_table(people[6:8], chairs=2, rotations=1, turn_seconds=600, deal_series="")
        alone = practice.start(people[8].player, practice.Opponents("greedy", 1))
        Table.objects.filter(pk=alone.pk).update(rotations=1, **club.NO_PAUSES)

        tables = list(Table.objects.order_by("pk"))
        while sum(not _is_in_mid_hand(table, clock) for table in tables):
            progress.advance(duplicate.pk)
        token_of = {person.player_id: tokens.create(person, "Kept") for person in people}
        lives = [club.look(table) for table in tables]
        return {
            "tournaments": [swiss.pk, duplicate.pk],
            "tables": {
                live.table.code: {
                    token_of[seat.player_id]: view_for(live, seat.player_id)["you"]
                    for seat in live.people
                }
                for live in lives
            },
        }


def table_mints():
    """What each holds. All the tables of 1.0.0 shared one."""
    mints = Account.objects.filter(kind=Account.Kind.MINT, currency=Currency.TABLE)
    return list(mints.values_list("balance", flat=True))


def _is_in_mid_hand(table, clock):
    """If it is not, it is taken a step further."""
    live = club.look(table)
    if live.to_move and not live.to_move.player.is_house_bot:
        if live.hand_number == 2 and live.state.taken:
            return True
        club.play(table)
    elif live.table.due_at:
        club.wait_for_deadline(table, clock)
    return False


def _a_season(olga, people, clock):
    today = club_today()
    season = seasons.save(Season(name="Весна", first_day=today, last_day=today), olga)
    duplicate = club.tournament_of(people, format="duplicate", table_size=2, **SHORT)
    club.play_to_the_end(duplicate, clock)
    club.rule(olga, duplicate, entry=duplicate.entries.get(place=1), points=Decimal("-1.5"))
    real = real_card_scenes.evening(people, format="knockout", table_size=2, **SHORT)
    real_card_scenes.play_to_the_end(real, clock)
    seasons.close(season.pk, olga)
    return season, [duplicate, real]


def _a_casual_game(people, clock):
    table = casual.open_casual(Table(chairs=2, ante=10, buy_in=100, rotations=1), people[0].player)
    casual.add_bot(table.pk, people[0].player_id, "greedy", 1)
    club.play_out(table, clock)
    reviews.ask(table.hands.get(number=1), people[0].player_id)
    coach_scenes.work_off()
    return table


def _paperwork(olga, people):
    second_factor.turn_on(olga)
    invitations.invite("Friends", 5, 7, olga)
    applications.apply(Member(username="Юра", password="!"))
    links.create(club.member("Ида"), olga)
    KeptApart.objects.create(one=people[0].player, other=people[1].player)
    next_week = club.tournament_of([], name="Weekly", starts_at=LONG_AGO + timedelta(days=7))
    recurring.make_recurring(next_week.pk, "monthly")


def _a_cup_in_mid_hand(olga, people, clock):
    """In its second round of three, with a card on Anna's table and a member to move."""
    settings = {"round_count": 3, "table_size": 3, "buy_in": 50, "break_seconds": 0}
    cup = club.tournament_of(people, turn_seconds=600, programs_allowed=True, **settings)
    registration.set_bots(cup.pk, "greedy", 2)
    club.start(cup, clock)
    club.play_round(cup, clock)
    announcements.announce(cup.pk, "Чай после второго тура", olga, "tea")
    calls.answer(calls.call(cup.pk, people[1].player, "A misdeal?"), "Play on", olga)

    table = people[0].player.seats.get(left_at=None).table
    while True:
        live = club.look(table)
        if not live.to_move or live.to_move.player.is_house_bot:
            club.wait_for_deadline(table, clock)
        elif live.state.trick and live.state.taken:
            return cup, table
        else:
            club.play(table)
