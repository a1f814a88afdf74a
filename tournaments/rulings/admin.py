"""The organizer's views for rulings and calls. Every ruling is previewed before it is made."""

import heapq
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.ordering import AlphabeticalOrderMixin
from accounts.visitors import MemberRequest
from core.admin import ReadOnlyAdmin
from core.errors import Refusal
from games.models import Hand
from games.replays.summaries import summarize
from tournaments.audit import table_name
from tournaments.control_room.search import PLAYERS_PER_PAGE, Search
from tournaments.models import Call, Entry, Match, Placing, Ruling, Tournament
from tournaments.results import snapshots
from tournaments.rulings import calls, descriptions, evidence, services, usual_penalty
from tournaments.rulings.effects import Change, PlaceAndPoints
from tournaments.rulings.forms import AnswerForm, CorrectionForm, PlayerForm, ReasonForm

COLUMNS = ("what", "tournament_link", "at", "reason", "organizer", "interest")


@admin.register(Ruling)
class RulingAdmin(AlphabeticalOrderMixin, ReadOnlyAdmin[Ruling]):
    list_display = COLUMNS
    fields = COLUMNS
    list_select_related = ["tournament", "organizer", "entry__player", "match__round", "reverses"]

    @admin.display(description=gettext_lazy("tournament"))
    def tournament_link(self, ruling: Ruling) -> str:
        url = reverse("admin:tournament_rulings", args=[ruling.tournament_id])
        return format_html('<a href="{}">{}</a>', url, ruling.tournament.name)

    @admin.display(description=gettext_lazy("Ruling"))
    def what(self, ruling: Ruling) -> str:
        description = descriptions.describe(ruling)
        return (
            f"{description.player}: {description.title}"
            if description.player
            else description.title
        )

    @admin.display(description=gettext_lazy("concerns the organizer"))
    def interest(self, ruling: Ruling) -> str:
        marks = {
            _("the organizer's own table"): ruling.is_own_table,
            _("changes the organizer's own place or prize"): ruling.is_own_result,
        }
        return ", ".join(mark for mark, applies in marks.items() if applies)

    def get_urls(self) -> list[URLPattern]:
        pages = {
            "tournament_rulings": ("of/<int:pk>/", self.rulings_page),
            "entry_ruling": ("player/<int:pk>/", self.player_page),
            "match_correct": ("correct/<int:pk>/", self.correction_page),
            "match_void": ("void/<int:pk>/", self.void_page),
            "ruling_reverse": ("reverse/<int:pk>/", self.reversal_page),
            "call_answer": ("call/<int:pk>/", self.call_page),
        }
        guard = self.admin_site.admin_view
        own = [path(route, guard(page), name=name) for name, (route, page) in pages.items()]
        return own + super().get_urls()

    def rulings_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        tournament = get_object_or_404(Tournament, pk=pk)
        if tournament.is_imported:
            return redirect("spreadsheets:past_event", pk)
        snapshot = snapshots.take(tournament)
        tables = evidence.finished_tables(snapshot, request.GET.get("round"))
        search = Search(tournament, request.GET)
        tables["tables"] = search.tables(tables["tables"], "tables", lambda table: table.match_id)
        context = {
            "title": _("Results and rulings"),
            "rulings": descriptions.describe_all(snapshot),
            **tables,
        }
        context["search"] = search
        return self._page(request, "list", tournament, context)

    def player_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        entry = get_object_or_404(Entry, pk=pk)
        if entry.tournament.is_imported:
            return redirect("spreadsheets:past_event", entry.tournament_id)
        ruling = Ruling(tournament=entry.tournament, entry=entry)
        if entry.tournament.has_points:
            form = PlayerForm(_answers(request), tournament=entry.tournament)
            usual = None if form.is_bound else usual_penalty.offer(entry, request.user)
            return self._rule(request, ruling, form, entry.player.shown_name, usual=usual)
        ruling.kind = Ruling.Kind.DISQUALIFICATION
        title = f"{ruling.get_kind_display()}: {entry.player.shown_name}"
        return self._rule(request, ruling, ReasonForm(_answers(request)), title)

    def correction_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        ruling = _on_a_table(pk, Ruling.Kind.RESULT)
        table, standing = evidence.result_of(ruling)
        form = CorrectionForm(table, _answers(request), standing)
        return self._rule(request, ruling, form, _heading(ruling, _("Correct the result")))

    def void_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        ruling = _on_a_table(pk, Ruling.Kind.VOID)
        text = _("Those who were present count as level, and the table is not rated.")
        if ruling.tournament.format_rules.shares_deals:
            text = _(
                "Those who were present score half a point for each deal. The table is compared"
                " with no other, and is not rated."
            )
        elif ruling.match and ruling.match.advancing:
            text += " " + _("In a bracket, the higher seeds are then placed first.")
        title = _heading(ruling, _("Void the table"))
        return self._rule(request, ruling, ReasonForm(_answers(request)), title, text)

    def reversal_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        undone = get_object_or_404(Ruling, pk=pk, reverses=None)
        ruling = Ruling(tournament=undone.tournament, kind=Ruling.Kind.REVERSAL, reverses=undone)
        text = undone.entry.player.shown_name if undone.entry else ""
        return self._rule(
            request, ruling, ReasonForm(_answers(request)), descriptions.title(ruling), text
        )

    def call_page(self, request: MemberRequest, pk: int) -> HttpResponse:
        call, form = get_object_or_404(Call, pk=pk), AnswerForm(request.POST or None)
        tournament, table = call.entry.tournament, call.match.table
        if form.is_valid():
            calls.answer(call, form.cleaned_data["answer"], request.user)
            self.message_user(request, _("The call is answered."))
            page = "control" if tournament.is_running else "tournaments_tournament_change"
            return redirect(f"admin:{page}", tournament.pk)
        hands = Hand.objects.shown().filter(table=table).select_related("table").order_by("number")
        placings = Placing.ever_drawn.filter(match=call.match)
        context = {
            "title": _("Call from %(name)s") % {"name": call.entry.player.shown_name},
            "call": call,
            "form": form,
            "entrants": placings.exclude(entry=None).select_related("player"),
            "can_pause": table is not None and not (table.closed_at or table.paused_at),
            "held_until": tournament.is_running and calls.hold_ends_at(tournament),
            "summaries": summarize(list(hands), call.entry.player_id),
            "lines": evidence.ledger_lines(table) if table else [],
        }
        return self._page(request, "call", tournament, context)

    def _rule(
        self,
        request: MemberRequest,
        ruling: Ruling,
        form: ReasonForm,
        title: str,
        text: str = "",
        usual: usual_penalty.Offer | None = None,
    ) -> HttpResponse:
        """Show the form, then the preview, and make the ruling once the preview is confirmed.

        The form is sent by GET. Only the confirmation, which repeats the form's answers, is posted,
        so the browser's Back button has nothing to send twice.
        """
        context: dict[str, Any] = {"title": title, "text": text, "form": form, "usual": usual}
        done = redirect("admin:tournament_rulings", ruling.tournament_id)
        came_from = request.GET.get("next", "")  # a search at the desk
        if url_has_allowed_host_and_scheme(came_from, None) and came_from.startswith("/"):
            context["next"] = context["back"] = came_from
            done = HttpResponseRedirect(came_from)
        sent = _answers(request) or QueryDict()
        token = sent.get("token", "")
        if token.isprintable() and ruling.tournament.rulings.filter(token=token).exists():
            return done  # already made, so the form would say that it changes nothing
        if form.is_valid():
            answers = {name: form.cleaned_data[name] for name in ("reason", "token")}
            for column, value in (answers | form.ruling_fields()).items():
                setattr(ruling, column, value)
            ruling.organizer = request.user
        if seen := request.POST.get("seen"):
            if form.is_valid() and self._make(request, ruling, seen):
                return done
            again = {name: sent[name] for name in form.fields if name in sent}
            if "next" in context:
                again["next"] = came_from
            return redirect(f"{request.path}?{urlencode(again)}")
        if form.is_valid() and "change" not in sent:
            try:
                effects = services.preview_ruling(ruling)
                context |= {
                    "effects": effects,
                    "ruling": descriptions.describe(ruling),
                    "places": _largest(effects.places, _in_standings),
                    "season": _largest(effects.season, _in_standings),
                    "ratings": _largest(effects.ratings, _in_ratings),
                }
                return self._page(request, "preview", ruling.tournament, context)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
        return self._page(request, "form", ruling.tournament, context)

    def _make(self, request: HttpRequest, ruling: Ruling, seen: str) -> bool:
        try:
            services.make_ruling(ruling, seen)
        except Refusal as refusal:
            messages.warning(request, refusal.message)
            return False
        self.message_user(request, _("The ruling is made.") + " " + self.what(ruling))
        return True

    def _page(
        self, request: HttpRequest, name: str, tournament: Tournament, context: dict[str, Any]
    ) -> HttpResponse:
        back = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
        frame = self.admin_site.each_context(request) | {"tournament": tournament, "back": back}
        return render(request, f"admin/rulings/{name}.html", frame | context)


def _largest(changes: list[Change], size: Callable[[Change], Any]) -> dict[str, Any]:
    """Keep a page of the largest changes, since a disqualification can move a whole large field."""
    kept = {each.player.pk for each in heapq.nlargest(PLAYERS_PER_PAGE, changes, key=size)}
    shown = [each for each in changes if each.player.pk in kept]
    return {"shown": shown, "more": len(changes) - len(shown)}


def _in_standings(change: Change) -> tuple[Any, int]:
    before, after = (each or PlaceAndPoints(None, None) for each in (change.before, change.after))
    points = (after.points or 0) - (before.points or 0)
    return abs(points), abs((after.place or 0) - (before.place or 0))


def _in_ratings(change: Change) -> Any:
    return abs((change.after or 0) - (change.before or 0))


def _answers(request: HttpRequest) -> QueryDict | None:
    """Return the form's data, or None if the form has not been sent yet."""
    sent = request.POST or request.GET
    return sent if sent.keys() - {"next"} else None


def _on_a_table(match_id: int, kind: Ruling.Kind) -> Ruling:
    match = get_object_or_404(Match.objects.select_related("round__tournament"), pk=match_id)
    return Ruling(tournament=match.round.tournament, kind=kind, match=match)


def _heading(ruling: Ruling, action: str) -> str:
    """Name what is about to be done. The ruling's own title is in the past tense."""
    assert ruling.match is not None
    return f"{table_name(ruling.match)}: {action}"
