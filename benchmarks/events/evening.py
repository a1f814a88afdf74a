"""One event from check-in to a ruling after the prizes, and a second that is cancelled."""

import re
from collections.abc import Mapping
from datetime import timedelta
from secrets import token_hex
from urllib.parse import urlencode

from django.db.models import F
from django.utils import timezone

from accounts.models import AuditEntry, Player
from benchmarks.events import crowd, pages, staging
from benchmarks.events.pages import ADMIN, Page
from benchmarks.events.staging import People
from benchmarks.events.stopwatch import Stopwatch, wait_until
from tests.support.club import fresh
from tests.support.desk import values_on
from tournaments.control_room import seating
from tournaments.models import Match, Placing
from tournaments.rounds import tables
from tournaments.rulings import calls
from tournaments.schedule import alarms

RULINGS = "/admin/tournaments/ruling"


class Evening:
    def __init__(
        self, watch: Stopwatch, people: People, size: int, tournament_settings: Mapping[str, object]
    ) -> None:
        self.watch, self.people, self.size, self.tournament_settings = (
            watch,
            people,
            size,
            tournament_settings,
        )
        self.player, self.desk = people.members[0], people.sessions[people.organizer]

    def hold(self, with_crowds: bool) -> None:
        self.schedule()
        with self.watch.timing("tell everybody that check-in is open"):
            wait_until(lambda: not alarms.due_alarms().exists())
        self.before_the_start()
        self.first_round(with_crowds)
        self.second_round()
        self.prizes()
        if self.watch.wants("cancel"):
            self.schedule()
            self.seat("", f"{self.own}/start/")
            with self.watch.timing("cancel"):
                self.act("", f"{self.own}/cancel/", reason="Rain")
                wait_until(lambda: not self.cup.bulk_actions.exists())

    def schedule(self) -> None:
        self.cup = staging.scheduled(self.people.members, self.size, self.tournament_settings)
        self.own = f"{ADMIN}/{self.cup.pk}"
        self.control = f"{self.own}/control"

    def before_the_start(self) -> None:
        cup, own = self.cup, self.own
        self.read("before the start", pages.SCHEDULED)
        late = self.people.members[self.size].player_id
        self.act("check in", f"{own}/check-in/{late}/")
        self.act("remove", f"{ADMIN}/entries/{cup.entries.get(player=late).pk}/remove/", reason="x")
        if not cup.is_in_person:
            self.act("add bots", f"{own}/bots/", count=100, level="random")
            self.act("withdraw bots", f"{own}/bots/", count=0, level="random")
        walk_in = self.people.members[-1]
        self.act("admit at the door", f"/admin/door/{walk_in.pk}/admit/?tournament={cup.pk}")
        entry = cup.entries.get(player=walk_in.player_id)
        self.act("", f"{ADMIN}/entries/{entry.pk}/remove/", reason="x")
        form = values_on(self.watch.ask(f"{own}/change/", self.desk))
        del form["csrfmiddlewaretoken"]
        self.act("save the settings", f"{own}/change/", **form | {"name": "Open"})
        self.act("postpone the start", f"{self.control}/postpone/", minutes=10)
        self.seat("start", f"{own}/start/")

    def first_round(self, with_crowds: bool) -> None:
        cup, control = fresh(self.cup), self.control
        in_play = staging.open_tables(cup)
        if not cup.is_in_person:
            with self.watch.timing("first deal at every table"):
                in_play.update(due_at=timezone.now(), version=F("version") + 1)
                wait_until(lambda: not in_play.filter(hands=None).exists())
        self.read("in play", pages.PLAYING + self.pages_of_its_kind())
        if with_crowds:
            crowd.measure(self.watch, cup, self.people)
        self.act("pause", f"{control}/pause/")
        self.act("resume", f"{control}/resume/")
        self.act("add time", f"{control}/time/", minutes=5)
        self.act("announce", f"{control}/announce/", text="Tea is served")
        call = calls.call(cup.pk, self.player_at(staging.in_play(cup)[0]), "A misdeal")
        self.act("answer a call", f"{RULINGS}/call/{call.pk}/", answer="Coming")
        self.at_one_table(staging.in_play(cup)[0])
        if not cup.is_in_person:
            self.act("last rotation", f"{control}/last-rotation/")
        if cup.round_count:
            self.act("add a round", f"{control}/{cup.round_count + 1}/rounds/")
            self.act("drop a round", f"{control}/{cup.round_count}/rounds/")
        self.seat("draw again", f"{control}/round/{cup.rounds.get().pk}/redraw/", reason="Misdeal")
        self.take_in("take in a round's results")

    def player_at(self, match: Match) -> Player:
        return match.placings.exclude(entry=None)[0].player

    def at_one_table(self, match: Match) -> None:
        table = f"{self.control}/table/{match.pk}"
        if match.table is None:
            places = {f"place-{chair}": chair for chair in range(1, match.placings.count() + 1)}
            self.act(
                "enter a result", f"{ADMIN}/matches/{match.pk}/result/", way="places", **places
            )
            return
        self.act("pause a table", f"{table}/pause/")
        self.act("resume a table", f"{table}/resume/")
        self.act("add time at a table", f"{table}/time/", minutes=5)
        seat = match.table.seats.exclude(player=self.player.player_id)[0]
        self.read("in play", [Page("substitutes", "organizer", f"{table}/seat/{seat.pk}/replace/")])
        self.act("replace a player", f"{table}/seat/{seat.pk}/replace/", reason="Gone")
        self.act("mark as back", f"{self.own}/back/{seat.player_id}/")

    def second_round(self) -> None:
        cup, control = self.cup, self.control
        staging.change(cup, previews_seating=True)
        self.act("longer break", f"{control}/postpone/", minutes=5)
        with self.watch.timing("draw a round"):
            self.act("", f"{control}/end-break/")
            wait_until(lambda: fresh(cup).is_previewing)
        held = seating.held_round(cup)
        assert held is not None
        round_ = f"{control}/round/{held.pk}"
        self.read("previewing", pages.PREVIEWING)
        if players := list(seating.swappable(held).values_list("player", flat=True)):
            self.read("previewing", [Page("swap's form", "organizer", f"{round_}/swap/")])
            self.act("swap", f"{round_}/swap/", one=players[0], other=players[-1])
        self.seat("release a round", f"{round_}/release/")
        self.take_in("")

    def prizes(self) -> None:
        cup = self.cup
        staging.skip_to_the_prizes(cup, self.people.organizer)
        self.read("last round", pages.PLAYED_OUT + self.pages_of_its_kind())
        entry = cup.entries.get(player=self.people.members[1].player_id)
        self.rule("rule on a player", f"{RULINGS}/player/{entry.pk}/", sanction="bonus", points=1)
        with self.watch.timing("finish"):
            self.act("", f"{self.control}/resume/")
            wait_until(lambda: fresh(cup).is_finished)
        self.read("finished", pages.FINISHED)
        won = Placing.objects.filter(
            entry__tournament=cup, entry__place=1, match__is_walkover=False
        )
        self.rule("void a table after the prizes", f"{RULINGS}/void/{won[0].match_id}/")
        if ruling := cup.rulings.last():
            self.rule("reverse a ruling after the prizes", f"{RULINGS}/reverse/{ruling.pk}/")
        if self.watch.wants("rebuild the ratings"):
            self.act("rebuild the ratings", "/admin/tournaments/rating/rebuild/")

    def pages_of_its_kind(self) -> list[Page]:
        has_a_bracket = "advancing" in self.cup.format_rules.settings and self.cup.plan_id
        return pages.REAL_CARDS if self.cup.is_in_person else pages.BRACKET * bool(has_a_bracket)

    def take_in(self, row: str) -> None:
        """Every table ends at once."""
        staging.end_every_table(self.cup)
        with self.watch.timing(row):
            staging.change(self.cup, due_at=timezone.now() - timedelta(seconds=1))
            wait_until(lambda: fresh(self.cup).next_round_at)

    def read(self, stage: str, wanted: list[Page]) -> None:
        """Each as the first reader after a change finds it, and a public one as the next does."""
        sessions = {"visitor": "", "player": self.people.sessions[self.player]}
        for page in wanted:
            if self.watch.wants(row := f"{stage}: {page.name}"):
                staging.change(self.cup)
                facts = {"round": self.cup.round_number, "player": self.player.player_id}
                path = page.path.format(cup=self.cup.pk, **facts)
                with self.watch.timing(row):
                    answer = self.watch.ask(path, sessions.get(page.reader, self.desk))
                if answer.status != 200:
                    self.watch.fail(row, f"{path} answered {answer.status}")
                elif page.reader != "organizer":
                    with self.watch.timing(f"{row}, again"):
                        self.watch.ask(path, sessions[page.reader])

    def act(self, row: str, path: str, /, **form: object) -> None:
        """A refusal may be a redirect too, so the audit log must show that it was done."""
        done = AuditEntry.objects.count()
        with self.watch.timing(row):
            answer = self.watch.ask(path, self.desk, {"token": token_hex(8)} | form)
        assert answer.status == 302, f"{path} answered {answer.status}: {answer.errors}"
        assert AuditEntry.objects.count() > done, f"{path} did nothing"

    def seat(self, row: str, path: str, /, **form: object) -> None:
        """Until the round's tables are open, since the sweep may take over the draw."""
        cup = self.cup
        with self.watch.timing(row):
            self.act("", path, **form)
            wait_until(lambda: not (fresh(cup).next_round_at or tables.any_waiting(cup.pk)))

    def rule(self, row: str, path: str, **form: object) -> None:
        if not self.watch.wants(row):
            return
        form |= {"reason": "Table talk", "token": token_hex(8)}
        with self.watch.timing(f"{row}: preview"):
            preview = self.watch.ask(f"{path}?{urlencode(form)}", self.desk)
        [seen] = re.findall(r'name="seen" value="(\w+)"', preview.text)
        self.act(row, path, seen=seen, **form)
