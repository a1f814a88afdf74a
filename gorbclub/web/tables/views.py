"""The table page, and the pages of finished hands, which all go through `Hand.objects.shown()`."""

import json

from django.core.paginator import Paginator
from django.db.models import Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.visitors import player_id_of
from games.models import Hand, Table
from games.replays.replay import deal_proof_of, replay_of
from games.replays.summaries import summarize

HANDS_PER_PAGE = 30


def table(request: HttpRequest, code: str) -> HttpResponse:
    """The markup is the same for every table. The page's socket brings the details and cards."""
    get_object_or_404(Table.objects.only("pk"), code=code)
    return render(request, "table/page.html")


def hands(request: HttpRequest, code: str) -> HttpResponse:
    """List a table's finished hands, the latest first."""
    table = get_object_or_404(Table, code=code)
    shown = Hand.objects.shown().filter(table=table).select_related("table").order_by("-number")
    page = Paginator(shown, HANDS_PER_PAGE).get_page(request.GET.get("page"))
    summaries = summarize(list(page), player_id_of(request.user, request.session))
    context = {"table": table, "page": page, "summaries": summaries}
    return render(request, "replays/hands.html", context)


def replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Show a finished hand move by move, with the proof of its deal and the coach's review."""
    hand = _shown_hand(code, number)
    neighbours = (
        Hand.objects.shown()
        .filter(table=hand.table)
        .aggregate(
            previous=Max("number", filter=Q(number__lt=number)),
            following=Min("number", filter=Q(number__gt=number)),
        )
    )
    viewer_id = player_id_of(request.user, request.session)
    context = {
        "hand": hand,
        "table": hand.table,
        "replay": replay_of(hand, viewer_id),
        "dealt": deal_proof_of(hand, viewer_id),
        **neighbours,
    }
    return render(request, "replays/replay.html", context)


def record(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Download a finished hand's record."""
    hand = _shown_hand(code, number)
    response = HttpResponse(json.dumps(hand.export()) + "\n", content_type="application/x-ndjson")
    # The name leaves out the table's code: files get passed on, and the code opens a private table.
    name = f"gorb-{hand.dealt_at:%Y%m%d-%H%M%S}-hand-{number}.jsonl"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _shown_hand(code: str, number: int) -> Hand:
    shown = Hand.objects.shown().select_related("table")
    return get_object_or_404(shown, table__code=code, number=number)
