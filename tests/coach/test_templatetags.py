from coach.evaluation import Choice
from coach.models import Decision
from coach.templatetags.coach import marked, tally


def decision(mark, by_clock=False):
    return Decision(0, 1, "AS", by_clock, [Choice("AS", 0, 1, 0, mark)])


def test_a_review_counts_each_mark_by_its_own_name():
    made = [*map(decision, ["inaccuracy", "best", "blunder", "inaccuracy"])]
    assert tally(marked([*made, decision("mistake", by_clock=True)])) == "1 blunder, 2 inaccuracies"
