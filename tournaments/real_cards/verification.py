"""Checks the results of matches with real cards against the scorecards that were confirmed."""

from collections.abc import Iterator

from django.forms import model_to_dict

from realtime.refusals import Refusal
from tournaments import results
from tournaments.models import Tournament
from tournaments.real_cards.seating import shown_matches


def scorecard_faults(tournament: Tournament) -> Iterator[str]:
    if not tournament.is_in_person:
        return
    for match in shown_matches(tournament).exclude(finished_at=None).iterator():
        placings = list(match.placings.all())
        card = match.scorecards.exclude(confirmed_by=None).first()
        if card is None:
            yield f"{match} has a result that nobody confirmed"
            continue
        try:
            card.figures.check(len(placings), tournament.stack)
        except Refusal as refusal:
            yield f"{card} is not a possible result ({refusal.code})"
            continue
        stored = [model_to_dict(placing) for placing in placings]
        results.fill_in(tournament, match, placings)
        if stored != [model_to_dict(placing) for placing in placings]:
            yield f"the result of {match} differs from its scorecard"
