"""What an import of results does to the club."""

import io
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from accounts import membership, wallets
from accounts.models import AuditEntry, Club, Member, Notice, Player
from banks.models import Account, Transfer
from core.errors import Refusal
from games.house_bots import house_bots
from gorbclub.desk.check_in import arrivals
from gorbclub.desk.members import closure, name_changes
from gorbclub.desk.spreadsheets import limits
from gorbclub.desk.spreadsheets.results import drafts
from gorbclub.desk.spreadsheets.results.forms import EveningForm
from gorbclub.desk.spreadsheets.results.planner import Status
from gorbclub.ops import verification
from gorbclub.ops.deadlines import sweep
from tests.scenes import real_card_scenes
from tests.support import club
from tests.support.desk import form_values
from tests.support.lists import Preview, workbook
from tests.support.past import exported, past_event, planned, results, take_in
from tournaments.models import Entry, Rating, Recount, ResultsImport, Ruling, Season, Tournament
from tournaments.past import imports, recounts
from tournaments.ratings import update
from tournaments.rulings import services as rulings
from tournaments.schedule import scheduling
from tournaments.seasons import services as seasons

pytestmark = pytest.mark.django_db

PAST = "/admin/lists/past/"
GRID = "Игрок;14.02.2025 Зима;21.03.2025 Весна\nЛось;1;3\nЁршик;2-3;1\nKit;2-3;\nРысь;4;2"
GROWN = (
    "Игрок;14.02.2025 Зима;21.03.2025 Весна;10.01.2025\n"
    "Лось;1;2\nЁршик;2-3;1;2\nKit;2-3\nРысь;4;3\nЧиж;;;1"
)


@pytest.fixture(autouse=True)
def _verified():
    yield
    assert list(verification.problems()) == []


def ratings():
    return dict(Rating.objects.values_list("player__name", "mu"))


def sizes():
    return [
        each.count()
        for each in (
            Tournament.with_hidden,
            Entry.objects,
            Player.objects,
            Account.objects,
            ResultsImport.objects,
            Recount.objects,
        )
    ]


def undo_latest(by):
    imports.undo(ResultsImport.objects.latest("pk").pk, by)


def test_strangers_join_with_no_chips_moved_and_get_their_welcome_when_they_come(client):
    take_in(GRID)
    assert results()[:3] == [
        "2025-02-14 Зима Лось 1",
        "2025-02-14 Зима Kit 2",
        "2025-02-14 Зима Ёршик 2",
    ]
    assert (membership.unclaimed().count(), Transfer.objects.count(), Notice.objects.count()) == (
        4,
        0,
        0,
    )
    kit = Member.objects.get(username="Kit")
    for _time in range(2):
        client.force_login(kit)
    assert club.chips(kit) == Club.get().welcome_chips


def test_the_welcome_outlasts_a_gift_and_the_undoing_of_the_import(organizer, client):
    take_in(GRID)
    take_in("Игрок;10.01.2025\nKit;1\nРысь;2")
    imports.undo(ResultsImport.objects.earliest("pk").pk, organizer)
    kit, lynx = (Member.objects.get(username=name) for name in ("Kit", "Рысь"))
    wallets.adjust(kit.player, 5, "A gift", organizer, "token")
    for each in (kit, lynx):
        client.force_login(each)
    welcome = Club.get().welcome_chips
    assert (club.chips(kit), club.chips(lynx)) == (welcome + 5, welcome)


def test_a_stranger_who_first_comes_to_the_door_can_pay_the_buy_in(organizer):
    take_in(GRID)
    soon = timezone.now() + timedelta(hours=1)
    tonight = scheduling.schedule(Tournament(name="Tonight", starts_at=soon, buy_in=100))
    kit = Member.objects.get(username="Kit")
    arrivals.admit(tonight.pk, kit, organizer)
    assert club.chips(kit) == Club.get().welcome_chips - 100


def test_two_imports_undone_the_earlier_first_leave_nobody_behind(organizer):
    before = sizes()
    take_in(GRID)
    take_in(GROWN)
    for stored in ResultsImport.objects.order_by("pk"):
        imports.undo(stored.pk, organizer)
    assert sizes() == before


def test_a_repeat_changes_nothing_and_a_grown_file_only_what_differs(organizer):
    take_in(GRID)
    before, rated, ids = results(), ratings(), set(Tournament.objects.values_list("pk"))
    assert not take_in(GRID).has_changes
    plan = take_in(GROWN)
    assert [item.status for item in plan.items] == [Status.NEW, Status.SAME, Status.CORRECTED]
    assert "2025-03-21 Весна Лось 2" in results()
    assert ids < set(Tournament.objects.values_list("pk"))
    assert list(verification.problems()) == []
    undo_latest(organizer)
    assert (results(), ratings()) == (before, rated)
    assert not Player.objects.filter(name="Чиж").exists()


@pytest.mark.parametrize(("limit", "needed"), [("EVENTS", 2), ("RESULTS", 4)])
def test_too_many_corrections_at_once_are_refused(monkeypatch, desk, tmp_path, limit, needed):
    rows = "Игрок;14.02.2025;21.03.2025\nЛось;{0};{0}\nKit;{1};{1}\nРысь;3;3"
    take_in(rows.format(1, 2))
    before, swapped = results(), rows.format(2, 1)
    monkeypatch.setattr(limits, f"MAX_CORRECTED_{limit}", needed)
    assert planned(swapped).is_ready

    monkeypatch.setattr(limits, f"MAX_CORRECTED_{limit}", needed - 1)
    address = desk.post(PAST, {"rows": swapped}).url
    page = desk.get(address)
    assert "One import can correct up to" in page.text
    desk.post(address, {**Preview(desk, page).fields, "add": ""})
    (file := tmp_path / "results.csv").write_text(swapped)
    with pytest.raises(CommandError, match="Nothing was saved"):
        call_command("import_results", file, language="en", stderr=io.StringIO())
    assert results() == before

    monkeypatch.setattr(limits, f"MAX_CORRECTED_{limit}", 1)
    assert planned("Игрок;14.02.2025\nЛось;2\nKit;1\nРысь;3").is_ready


def test_undo_leaves_no_trace_but_those_who_have_come(organizer, client):
    before = sizes()
    take_in(GRID)
    undo_latest(organizer)
    assert (sizes(), ratings()) == (before, {})
    take_in(GRID)
    client.force_login(Member.objects.get(username="Kit"))
    undo_latest(organizer)
    assert set(Member.objects.values_list("username", flat=True)) == {organizer.username, "Kit"}


def test_ratings_follow_the_dates_and_not_the_order_of_import(organizer):
    early, late = "Игрок;14.02.2024\nKit;1\nЛось;2\nРысь;3", "Игрок;14.02.2025\nKit;2\nЛось;1"
    take_in(early), take_in(late)
    in_order = ratings()
    undo_latest(organizer), undo_latest(organizer)
    take_in(late), take_in(early)
    assert ratings() == in_order


def test_a_large_field_moves_a_rating_no_further_than_a_table_of_seven():
    def best_gain(size):
        rows = [
            ["Player", f"{size % 28}.02.2025"],
            *([f"F{size} {n}", str(n + 1)] for n in range(size)),
        ]
        take_in(rows)
        return ratings()[f"F{size} 0"] - 1500

    assert best_gain(90) == pytest.approx(best_gain(7))


def test_the_top_three_of_a_known_field_are_not_rated_against_each_other(client):
    take_in("Игрок;14.02.2025\nKit;1\nЛось;2\nРысь;3\nУчастников;20")
    assert ratings() == {}
    third = Player.objects.get(name="Рысь")
    assert "3 of 20" in client.get(third.get_absolute_url()).text


def test_a_list_of_winners_does_not_cut_a_whole_result_short():
    rows = "Игрок;14.02.2025 Зима\nAnna;1\nBoris;2\nClara;3"
    take_in(f"{rows}\nDima;4\nEva;5")
    assert not take_in(rows).has_changes


def test_a_closed_season_is_counted_again(organizer):
    season = seasons.save(
        Season(name="2025", first_day=date(2025, 1, 1), last_day=date(2025, 12, 31)), organizer
    )
    seasons.close(season.pk, organizer)
    assert "is closed" in " ".join(take_in(GRID).notes)
    assert season.final_rows.first().player.name == "Ёршик"
    undo_latest(organizer)
    assert not season.final_rows.exists()


def test_a_failure_at_the_last_step_saves_nothing(monkeypatch):
    def fail(*args):
        raise OperationalError("disk full")

    before = sizes()
    monkeypatch.setattr(imports, "_record", fail)
    with pytest.raises(Refusal, match="import_stopped"):
        take_in(GRID)
    assert sizes() == before


@pytest.mark.parametrize(("dies_in", "stored"), [("_show", 0), (None, 7)])
def test_the_sweep_finishes_after_a_process_that_died(monkeypatch, clock, client, dies_in, stored):
    with monkeypatch.context() as patch:
        patch.setattr(recounts, "run_now", lambda pk: None)
        if dies_in:
            patch.setattr(imports, dies_in, lambda *args: None)
        take_in(GRID)
    assert len(results()) == stored
    assert client.get("/api/v1/tournaments/").json()["count"] == (2 if stored else 0)
    clock.shift(180)
    sweep._meet_all(recounts.due, recounts.run)
    assert (Entry.objects.count(), len(ratings()), Recount.objects.count()) == (
        stored,
        4 if stored else 0,
        0,
    )


def test_of_two_organizers_with_one_file_only_the_first_stores_it():
    for name in ("Лось", "Ёршик", "Kit", "Рысь"):
        club.member(name)
    stale = planned(GRID).changes
    take_in(GRID)
    with pytest.raises(Refusal, match="results_changed"):
        imports.store(stale, "again", by=None)
    assert Tournament.with_hidden.count() == 2


def test_a_recount_outdates_ratings_that_were_prepared_before_it():
    take_in(GRID)
    seen = update.versions()
    update.catch_up(Tournament.objects.earliest("pk").starts_at)
    assert update.versions() != seen


@pytest.mark.parametrize(
    "name", ["Иван Петров", "Петров Иавн", "Петров И.", "Петров", "Пертов Иван"]
)
def test_a_near_miss_is_asked_about_once(name):
    member = club.member("Петров Иван")
    rows = f"Игрок;14.02.2025\n{name};1\nKit;2"
    [person] = planned(rows).doubtful_people
    assert person.offers == {str(member.player_id): "Петров Иван"}
    take_in(rows, players={person.key: str(member.player_id)})
    assert member.player.entries.get().place == 1
    assert take_in(rows.replace("14.02", "21.02")).changes.newcomers == []


def test_no_question_is_asked_where_the_names_are_plain():
    club.member("Ёжик"), club.member("Маша"), club.member("Player 12")
    club.member("kit", full_name="Kit Lee")
    plan = take_in("Игрок;14.02.2025\nежик;1\nМаша;2\nДаша;3\nPlayer 13;4\nKit Lee;5")
    assert [each.name for each in plan.changes.newcomers] == ["Даша", "Player 13"]


def test_an_old_file_still_finds_those_who_were_renamed_or_have_left(organizer):
    take_in(GRID)
    name_changes.rename(Member.objects.get(username="Kit"), organizer, "Christopher")
    closure.close(Member.objects.get(username="Лось"))
    assert not take_in(GRID).has_changes
    assert "Лось" not in str(list(ResultsImport.objects.values()))


def test_an_event_played_here_is_never_doubled_or_overwritten(clock):
    anna, boris, clara = club.members(3)
    played = real_card_scenes.evening([anna, boris, clara], round_count=1)
    real_card_scenes.play_to_the_end(played, clock)
    rows = exported()
    assert [item.status for item in planned(rows).items] == [Status.SAME]
    other = [
        rows[0][:4],
        *([day, "Friday", name, str(4 - int(place))] for day, _, name, place, *_ in rows[1:]),
    ]
    [item] = take_in(other).items
    assert (item.status, exported()) == (Status.PLAYED_HERE, rows)
    take_in(other, kept_events={item.found.key: True})
    assert Tournament.objects.count() == 2


@pytest.mark.parametrize("like_a_total", ["Итого", "Среднее"])
def test_the_export_imports_unchanged_into_the_same_club_or_an_empty_one(organizer, like_a_total):
    people = [*map(club.member, ["Anna", "007", like_a_total, "Gone"]), club.program("Robbie")]
    places = dict(zip(people, [1, 2, 2, 4, 5], strict=True))
    for name in ("=1+1; -2", "=1+1; -2", "Cup of 14.02.2025"):
        event = past_event("2025-02-14", places, name, 9, is_rated=False, season_weight="1.5")
    event.entries.filter(place=5).update(is_program=True, took_part=False, is_disqualified=True)
    event.entries.filter(place=1).update(player=house_bots("expert", 1)[0])
    closure.close(people[3])
    rows = exported()
    assert rows[1][1].startswith("'=")
    assert not take_in(rows).has_changes

    for pk in Tournament.objects.values_list("pk", flat=True):
        imports.remove(pk, organizer)
    for player in Player.objects.exclude(pk=organizer.player_id):
        Player.objects.filter(pk=player.pk).update(name=f"x{player.pk}", key=f"x{player.pk}")
        Member.objects.filter(player=player).update(username=f"x{player.pk}", name_fingerprint="")
    assert len(take_in(rows).changes.newcomers) == 6
    assert exported() == rows
    assert not take_in(rows).has_changes


@pytest.mark.parametrize("kind", ["xlsx", "excel-csv-ru"])
def test_a_download_for_excel_imports_unchanged(desk, kind):
    places = {club.member("007"): 1, club.member("2-3"): 2}
    past_event("2025-02-03", places, "1 May", season_weight="1.5")
    data = b"".join(desk.get(f"/admin/lists/results/{kind}/").streaming_content)
    assert [item.status for item in drafts.start(data, "").work_out().items] == [Status.SAME]


def test_the_desk_asks_mends_saves_and_undoes(desk):
    anna = club.member("Anna Lee")
    rows = "Player;03/04/2025 <b>Cup\nLee Anna;1\nKit;two"
    page = Preview(desk, desk.post(PAST, {"rows": rows}, follow=True))
    assert "the day or the month?" in page.text
    page = page.send({"order": "day-first"}).send({"cell:0-3-1": "2"})
    assert "add" not in page.buttons
    assert "<b>Cup" not in page.text
    page = page.send({"player:iee anna": anna.player_id})
    home = page.add()
    page.add()  # a second tap
    assert results() == ["2025-04-03 <b>Cup Anna Lee 1", "2025-04-03 <b>Cup Kit 2"]
    assert AuditEntry.objects.filter(action="results").count() == 1
    season = "/admin/tournaments/season/add/?name=2025&first_day=2025-01-01&last_day=2025-12-31"
    assert season.replace("&", "&amp;") in home.text
    assert form_values(desk, season)["last_day"] == "2025-12-31"
    desk.post(f"{PAST}imports/{ResultsImport.objects.get().pk}/undo/")
    assert results() == []


def test_an_evening_is_typed_in_corrected_and_deleted(desk):
    club.member("7 Up")
    typed = {
        "day": "2025-02-14",
        "name": "Cup",
        "lines": "7 Up\n2. Kit\n2) Лось\nРысь",
        "is_rated": "on",
    }
    twice = desk.post(f"{PAST}evening/", typed | {"lines": "Kit\nkit"})
    assert "Kit already has a place" in twice.text
    Preview(desk, desk.post(f"{PAST}evening/", typed, follow=True)).add()
    assert [each[15:] for each in results()] == ["7 Up 1", "Kit 2", "Лось 2", "Рысь 4"]
    event = Tournament.objects.get()
    page = desk.get(f"/admin/tournaments/tournament/{event.pk}/change/").url
    values = form_values(desk, page) | {"day": "2025-02-15", "lines": "Kit\nЛось"}
    Preview(desk, desk.post(page, values, follow=True)).add()
    assert results() == ["2025-02-15 Cup Kit 1", "2025-02-15 Cup Лось 2"]
    assert Tournament.objects.values_list("pk", "field_size").get() == (event.pk, 2)
    logged = AuditEntry.objects.latest("pk").changes.replace("Cup, 2025-02-15, ", "").splitlines()
    assert {"Date\t14 February 2025\t15 February 2025", "Kit\tplace 2\tplace 1"} < {*logged}
    desk.post(f"{page}delete/")
    assert (results(), ratings()) == ([], {})


@pytest.mark.parametrize("name", ["", "Rematch"])
def test_a_second_game_typed_in_for_one_day_does_not_replace_the_first(name):
    def typed(lines, name):
        form = EveningForm({"day": "2025-02-14", "name": name, "lines": lines})
        assert form.is_valid()
        return form.cleaned_data["draft"].work_out()

    imports.store(typed("Kit\nMoss\nWren", "").changes, "typed", by=None)
    assert not typed("Kit\nMoss\nWren", "").has_changes
    [second] = typed("Wren\nKit\nMoss", name).items
    assert second.status is Status.NEW
    assert "already has" in second.remark


def test_a_profile_dates_from_the_first_imported_evening(desk):
    take_in(GRID)
    page = desk.get(Player.objects.get(name="Лось").get_absolute_url())
    assert "In the club since 14 February 2025" in page.text


def test_closing_a_season_names_its_champions_first(desk):
    take_in(GRID)
    days = {"first_day": date(2025, 1, 1), "last_day": date(2025, 12, 31)}
    season = Season.objects.create(name="2025", place_points="10-6-3-1", **days)
    page = desk.get(f"/admin/tournaments/season/{season.pk}/close/")
    assert "First place: Ёршик." in page.text


def test_no_page_makes_up_a_format_a_time_or_a_buy_in(desk):
    take_in(GRID)
    pk = Tournament.objects.earliest("pk").pk
    for path in ("/", "/tournaments/", f"/tournaments/{pk}/", f"/tournaments/{pk}/projector/"):
        text = desk.get(path, follow=True).text
        assert not [word for word in ("Swiss", "12:00", "free entry") if word in text]
    assert "noon" not in desk.get("/admin/tournaments/tournament/").text
    api = desk.get(f"/api/v1/tournaments/{pk}/").json()
    assert (api["imported"], api["format"], api["ante"], api["prizes"]) == (True, "unknown", 0, [])
    assert desk.get("/api/v1/tournaments/?format=swiss").json()["count"] == 0
    standings = desk.get(f"/api/v1/tournaments/{pk}/standings/").json()
    assert [row["place"] for row in standings] == [1, 2, 2, 4]


def test_a_past_event_is_corrected_and_never_ruled_on(desk, organizer):
    take_in(GRID)
    entry = Entry.objects.earliest("pk")
    event = entry.tournament
    for page in (f"of/{event.pk}", f"player/{entry.pk}"):
        assert desk.get(f"/admin/tournaments/ruling/{page}/").url == f"{PAST}events/{event.pk}/"
    kind = Ruling.Kind.DISQUALIFICATION
    ruling = Ruling(tournament=event, entry=entry, kind=kind, reason="Why", organizer=organizer)
    with pytest.raises(Refusal, match="not_played"):
        rulings.preview_ruling(ruling)


def test_verify_finds_impossible_places():
    event = past_event(
        "2025-02-14", dict(zip(club.members(2), [1, 2], strict=True)), is_rated=False
    )
    event.entries.filter(place=2).update(place=3)
    assert list(verification.problems()) == [f"tournament {event.pk}: its places are not possible"]
    event.entries.filter(place=3).update(place=2)


def test_the_command_reads_a_workbook_and_stops_at_a_question(tmp_path, monkeypatch):
    monkeypatch.setattr("gorbclub.ops.database.prepare", lambda: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    club.member("Anna Lee")
    file, errors = tmp_path / "club.xlsx", io.StringIO()
    far = [None] * 300
    file.write_bytes(workbook([["Player", *far, date(2025, 2, 14)], ["Ana Lee", *far, 1]]))
    run = {"stdout": io.StringIO(), "stderr": errors, "language": "en"}
    with pytest.raises(CommandError, match="Nothing was saved"):
        call_command("import_results", file, **run)
    assert '--same "Ana Lee=Anna Lee"' in errors.getvalue()
    call_command("import_results", file, "--add-similar", "--dry-run", **run)
    assert results() == []
    call_command("import_results", file, "--same", "Ana Lee=Anna Lee", **run)
    assert results() == ["2025-02-14 Club evening Anna Lee 1"]
