"""Tags and filters that show reviews and their figures."""

from collections import Counter
from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.visitors import player_id_of
from coach import explanations, reviews
from coach.evaluation import Mark
from coach.models import Decision
from games.models import Hand

register = template.Library()

_GLYPHS = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}
_VERDICTS = {
    Mark.BEST: _("Best choice"),
    Mark.FINE: _("Good choice"),
    Mark.INACCURACY: _("Inaccuracy"),
    Mark.MISTAKE: _("Mistake"),
    Mark.BLUNDER: _("Blunder"),
}
_TALLIES = {
    Mark.BLUNDER: ngettext_lazy("%d blunder", "%d blunders"),
    Mark.MISTAKE: ngettext_lazy("%d mistake", "%d mistakes"),
    Mark.INACCURACY: ngettext_lazy("%d inaccuracy", "%d inaccuracies"),
}


@register.inclusion_tag("coach/review.html", takes_context=True)
def review_of(context: template.RequestContext, hand: Hand) -> dict[str, Any]:
    request = context.request
    return {"review": reviews.find(hand, player_id_of(request.user, request.session))}


register.filter("sentence", explanations.sentence)


@register.filter
def verdict(decision: Decision) -> str:
    return str(
        _("The clock's move") if decision.by_clock else _VERDICTS[Mark(decision.choice.mark)]
    )


@register.filter
def glyph(decision: Decision) -> str:
    """The decision's mark as a chess annotation, such as "?!"."""
    return "–" if decision.by_clock else _GLYPHS.get(Mark(decision.choice.mark), "✓")


@register.filter
def marked(decisions: list[Decision]) -> list[Decision]:
    return [decision for decision in decisions if decision.is_marked]


@register.filter
def tally(decisions: list[Decision]) -> str:
    """A phrase that counts the decisions with each mark, the worst mark first."""
    counts = Counter(decision.mark for decision in decisions)
    return ", ".join(text % counts[mark] for mark, text in _TALLIES.items() if counts[mark])


@register.filter
def cost(decisions: list[Decision]) -> float:
    return sum(decision.choice.shortfall for decision in decisions)


@register.filter
def decimal(amount: float, places: int = 1) -> str:
    # Adding zero turns a minus zero into a plain one.
    text = f"{round(amount, places) + 0.0:.{places}f}"
    return number_format(text, places, use_l10n=True, force_grouping=True).replace("-", "−")


@register.filter
def signed(amount: float, places: int = 1) -> str:
    return "+" * (round(amount, places) > 0) + decimal(amount, places)
