"""Tournaments with real cards, and the results that people would write down."""

from django.utils import timezone

from tests.support import club
from tournaments.in_person import room, scoring
from tournaments.in_person.figures import Figures, Line
from tournaments.rounds import progress


def evening(people, **settings):
    """With its first round seated."""
    tournament = club.tournament_of(people, is_in_person=True, **settings)
    club.start_now(tournament.pk)
    return club.fresh(tournament)


def in_play(tournament):
    matches = room.latest_matches(club.fresh(tournament)).filter(finished_at=None)
    return list(matches.order_by("number"))


def seated_at(match):
    return [placing.player.member for placing in match.placings.all()]


def stacks(*chips, bank=0):
    return Figures(tuple(Line(stack=each) for each in chips), bank)


def order(*places):
    """`None` is for somebody absent."""
    return Figures(tuple(Line(place=each, absent=each is None) for each in places))


def agree(match, figures=None):
    """With no figures, the chairs finish in order."""
    first, second, *_ = people = seated_at(match)
    card = scoring.enter(match.pk, first.player_id, figures or order(*range(1, len(people) + 1)))
    scoring.confirm(match.pk, second.player_id, card.pk)


def play_to_the_end(tournament, clock):
    while not club.fresh(tournament).ended_at:
        clock.move_to(max(tournament.due_at, timezone.now()))
        progress.advance(tournament.pk)
        for match in in_play(tournament):
            agree(match)
