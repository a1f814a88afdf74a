"""The control room's views, which sit under a tournament in the admin."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.admin.base import ServiceAdmin
from accounts.visitors import MemberRequest
from core.errors import Refusal
from games.models import Seat
from tournaments.control_room import (
    announcements,
    pauses,
    seating,
    stale_forms,
    substitutes,
    timing,
)
from tournaments.control_room.dashboard import dashboard_context, standings_between_rounds
from tournaments.control_room.forms import (
    AnnouncementForm,
    MinutesForm,
    RedrawForm,
    SubstituteForm,
    SwapForm,
)
from tournaments.control_room.search import preserved_query
from tournaments.control_room.stale_forms import ROUNDS, SEATING, STAGE, Fact
from tournaments.locking import locked
from tournaments.models import Match, Round, Tournament
from tournaments.rounds import progress

Data = dict[str, Any]


def room_url(tournament_id: int, request: HttpRequest | None = None) -> str:
    """Return the control room's URL, preserving the search and pages of `request`."""
    return reverse("admin:control", args=[tournament_id]) + preserved_query(
        request.GET if request else {}
    )


@dataclass(frozen=True)
class ControlRoom:
    admin: ServiceAdmin[Tournament]

    def urls(self) -> list[URLPattern]:
        """Return the routes. One with `table/<match_id>/` acts on that table and not on all."""
        one_or_all: dict[str, Callable[..., HttpResponse]] = {
            "pause": require_POST(self.pause),
            "resume": require_POST(self.resume),
            "time": self.add_time,
            "last-rotation": self.last_rotation,
        }
        routes: list[tuple[str, str, Callable[..., HttpResponse]]] = [
            *(("", name, view) for name, view in one_or_all.items()),
            *(("table/<int:match_id>/", name, view) for name, view in one_or_all.items()),
            ("table/<int:match_id>/seat/<int:seat_id>/", "replace", self.replace),
            ("", "announce", self.announce),
            ("", "postpone", self.postpone),
            ("", "end-break", require_POST(self.end_break)),
            ("<int:count>/", "rounds", self.rounds),
            ("round/<int:round_id>/", "release", require_POST(self.release)),
            ("round/<int:round_id>/", "swap", self.swap),
            ("round/<int:round_id>/", "redraw", self.redraw),
        ]
        guard = self.admin.admin_site.admin_view
        return [
            path("<int:pk>/control/", guard(self.page), name="control"),
            *(
                path(f"<int:pk>/control/{subject}{name}/", guard(view), name=f"control_{name}")
                for subject, name, view in routes
            ),
        ]

    def page(self, request: MemberRequest, pk: int) -> HttpResponse:
        tournament = get_object_or_404(Tournament, pk=pk, is_imported=False)
        page = dashboard_context(tournament, request.user.player_id, request.GET)
        page |= standings_between_rounds(tournament, page["search"]) | {"title": _("Control room")}
        context = self.admin.admin_site.each_context(request) | page
        return render(request, "admin/control_room/room.html", context)

    def pause(self, request: MemberRequest, pk: int, match_id: int | None = None) -> HttpResponse:
        return _run_action(
            request, pk, partial(pauses.pause, pk, request.user, _match(pk, match_id))
        )

    def resume(self, request: MemberRequest, pk: int, match_id: int | None = None) -> HttpResponse:
        return _run_action(
            request, pk, partial(pauses.resume, pk, request.user, _match(pk, match_id))
        )

    def end_break(self, request: MemberRequest, pk: int) -> HttpResponse:
        return _run_action(request, pk, partial(timing.end_break, pk, request.user))

    def release(self, request: MemberRequest, pk: int, round_id: int) -> HttpResponse:
        return _run_action(
            request, pk, partial(seating.release, _round(pk, round_id), request.user)
        )

    def add_time(
        self, request: MemberRequest, pk: int, match_id: int | None = None
    ) -> HttpResponse:
        match = _match(pk, match_id)

        def add(data: Data) -> str:
            timing.add_time(pk, by=request.user, match=match, **data)
            return _("The time is added.")

        text = _("It is added to each player's time bank, and to any time cap.")
        if get_object_or_404(Tournament, pk=pk).is_in_person:
            text = _("It is added to the round's clock on the projector.")
        title = _at(match, _("Add time"))
        return self._ask(request, pk, title, text, add, MinutesForm, depends_on=[STAGE])

    def last_rotation(
        self, request: MemberRequest, pk: int, match_id: int | None = None
    ) -> HttpResponse:
        match = _match(pk, match_id)

        def call(_data: Data) -> str:
            timing.call_last_rotation(pk, request.user, match)
            return _("The rotation under way is the last.")

        text = _("Play ends with the rotation that is under way. This cannot be undone.")
        if not get_object_or_404(Tournament, pk=pk).format_rules.shares_deals:
            text += " " + _("Extra hands for a carried bank are still played.")
        return self._ask(
            request, pk, _at(match, _("Last rotation")), text, call, depends_on=[STAGE]
        )

    def postpone(self, request: MemberRequest, pk: int) -> HttpResponse:
        def put_off(data: Data) -> str:
            timing.postpone(pk, by=request.user, **data)
            return _("It is postponed.")

        if get_object_or_404(Tournament, pk=pk).is_scheduled:
            title = _("Postpone")
            text = _("Check-ins are kept. For another day, change the start time in the settings.")
        else:
            title, text = _("Longer break"), _("The next round starts this much later.")
        return self._ask(request, pk, title, text, put_off, MinutesForm, depends_on=[STAGE])

    def rounds(self, request: MemberRequest, pk: int, count: int) -> HttpResponse:
        def change(_data: Data) -> str:
            timing.set_rounds(pk, count, request.user)
            return _("The number of rounds has changed.")

        tournament = get_object_or_404(Tournament, pk=pk)
        before = timing.rounds_for_points(tournament)
        if count == before:  # the link was made before somebody changed it
            messages.error(request, ROUNDS.refusal)
            return redirect(room_url(pk, request))
        text = _("Rounds for points: %(after)d instead of %(before)d.")
        text %= {"before": before, "after": count}
        if tournament.next_round_at and count == tournament.round_number:
            text += " " + _("All are then played, so the prizes or the playoff come next.")
        if tournament.is_previewing and tournament.round_number >= min(before, count):
            text += " " + _("The seating that waits for you is dropped.")
        title = _("Add a round") if count > before else _("Drop a round")
        return self._ask(request, pk, title, text, change, depends_on=[STAGE, ROUNDS])

    def announce(self, request: MemberRequest, pk: int) -> HttpResponse:
        def send(data: Data) -> str:
            announcements.announce(pk, by=request.user, **data)
            return _("The announcement is sent.")

        text = _("It appears at the tables, on the tournament's page and on the projector.")
        if get_object_or_404(Tournament, pk=pk).is_in_person:
            text = _("It appears on the tournament's page and on the projector.")
        return self._ask(request, pk, _("Announce"), text, send, AnnouncementForm)

    def swap(self, request: MemberRequest, pk: int, round_id: int) -> HttpResponse:
        round_ = _round(pk, round_id)

        def swap(data: Data) -> str:
            seating.swap(round_, data["one"].pk, data["other"].pk, request.user, data["token"])
            return _("They have changed places.")

        form = partial(SwapForm, round_=round_)
        return self._ask(request, pk, _("Swap two players"), "", swap, form, [STAGE, SEATING])

    def redraw(self, request: MemberRequest, pk: int, round_id: int) -> HttpResponse:
        round_ = _round(pk, round_id)

        def redraw(data: Data) -> str:
            seating.redraw(round_, data.get("reason", ""), request.user)
            return _("The old seating is void.")

        form: type[forms.Form] = forms.Form
        text = _("This seating is dropped, with any swaps. A bracket keeps its tables.")
        if round_.status == Round.Status.RELEASED:
            form = RedrawForm
            text = _(
                "Every table of this round stops at once, and its results are void, even where it"
                " has finished. The round is then played from the start. This cannot be undone."
            )
        return self._ask(request, pk, _("Draw again"), text, redraw, form, [STAGE, SEATING])

    def replace(self, request: MemberRequest, pk: int, match_id: int, seat_id: int) -> HttpResponse:
        match = get_object_or_404(Match.ever_drawn, pk=match_id, round__tournament=pk)
        seat = get_object_or_404(Seat, pk=seat_id, table__match=match)

        def replace(data: Data) -> str:
            chosen = substitutes.replace(match, seat_id, by=request.user, **data)
            return _("%(name)s takes the chair at the next deal.") % {"name": chosen.name}

        text = _(
            "The substitute takes over the stack at the next deal, and wins no points, rating or"
            " prize. This cannot be undone."
        )
        if not seat.is_substitute:
            text = f"{_cost_of_leaving(match) % {'name': seat.player.shown_name}} {text}"
        form = partial(SubstituteForm, match=match, chosen_id=seat.replaced_by_id)
        return self._ask(request, pk, _at(match, _("Replace a player")), text, replace, form)

    def _ask(
        self,
        request: MemberRequest,
        pk: int,
        title: str,
        text: str,
        do: Callable[[Data], str],
        form_class: Callable[..., forms.Form] = forms.Form,
        depends_on: Sequence[Fact] = (),
    ) -> HttpResponse:
        """Show a confirmation form, and call `do` with its data under the tournament's lock.

        The form is refused if any of the facts in `depends_on` has changed since it was opened.
        """
        tournament = get_object_or_404(Tournament, pk=pk)

        def form_as_seen(data: Data | None) -> forms.Form:
            form = form_class(data)
            for name, value in stale_forms.as_seen(tournament, depends_on).items():
                form.fields[name] = forms.CharField(
                    initial=value, required=False, widget=forms.HiddenInput
                )
            return form

        def do_and_go_on(data: Data) -> str:
            with locked(pk) as latest:
                stale_forms.check(latest, request.POST)
                done = do(
                    {name: data[name] for name in data.keys() - {f.field for f in depends_on}}
                )
            progress.advance(pk)
            return done

        # Check before validating too, since the form's fields and choices may have changed.
        try:
            stale_forms.check(tournament, request.POST)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(room_url(pk, request))
        return self.admin.confirm_action(
            request,
            tournament,
            title=title,
            text=text,
            form_class=form_as_seen,
            do=do_and_go_on,
            back=room_url(pk, request) if tournament.is_running else "",
        )


def _run_action(request: MemberRequest, pk: int, action: Callable[[], None]) -> HttpResponse:
    """Run an action that needs no confirmation. The control room then shows what it did."""
    get_object_or_404(Tournament, pk=pk)
    try:
        with locked(pk) as tournament:
            stale_forms.check(tournament, request.POST)
            action()
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        progress.advance(pk)
    return redirect(room_url(pk, request))


def _cost_of_leaving(match: Match) -> str:
    if match.is_shootout:
        return _("%(name)s loses the shoot-out, and is not seated again until marked as back.")
    return _(
        "%(name)s counts as absent from this round, and is not seated again until marked as back."
    )


def _match(pk: int, match_id: int | None) -> Match | None:
    if match_id is None:
        return None
    return get_object_or_404(Match.ever_drawn, pk=match_id, round__tournament=pk)


def _round(pk: int, round_id: int) -> Round:
    return get_object_or_404(Round.ever_drawn, pk=round_id, tournament=pk)


def _at(match: Match | None, title: str) -> str:
    return f"{_('Table %(number)s') % {'number': match.number}}: {title}" if match else title
