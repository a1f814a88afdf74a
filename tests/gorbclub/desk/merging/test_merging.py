"""Two records of one person become one."""

import json
import random
from contextlib import suppress
from datetime import date, timedelta

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import membership, notices, wallets
from accounts.emails import addresses
from accounts.models import AuditEntry, Club, Member, MergeRequest, Notice, Photo, Player, Token
from accounts.sign_in import handovers, tokens
from banks import ledger
from chat import messages, mutes
from chat.models import Line, Mute
from core.errors import Refusal
from games.chat_room import TABLE_ROOM_POLICY
from games.fairness.contributions import contribute
from games.lifecycle import casual, practice
from games.models import Contribution, Hand
from games.replays.replay import deal_proof_of, replay_of
from gorbclub.desk.check_in import links
from gorbclub.desk.members import avatars, closure, data_export, name_changes
from gorbclub.desk.merging import consent, relations, services
from gorbclub.desk.merging.preview import Choice, default_choice, preview
from gorbclub.ops import verification
from gorbclub.web.profiles import careers
from gorbclub.web.profiles.history import chips_over_time
from gorbclub.web.profiles.results import statistics_of
from tests.support import club, restoring, second_factor
from tests.support.club import PASSWORD, chips, fresh
from tests.support.past import past_event
from tournaments.entries import registration
from tournaments.models import Entry, KeptApart, Rating, Recount, Season
from tournaments.past import recounts
from tournaments.ratings import update
from tournaments.seasons import leaderboards
from tournaments.seasons import services as seasons

pytestmark = pytest.mark.django_db

WELCOME = Club._meta.get_field("welcome_chips").default


def imported(name, **fields):
    return membership.create_member(name, **fields)


def reloaded(member):
    return Member.objects.get(pk=member.pk)


def choose(stays, goes, takes_name=False):
    return Choice(reloaded(stays), reloaded(goes), takes_name)


def press(choice, by, asker=None):
    return services.merge(choice, by, preview(choice, asker or by).digest)


def merge(stays, goes, by, takes_name=False):
    """The owner agrees, if they are asked."""
    choice = choose(stays, goes, takes_name)
    assert press(choice, by) or press(choice, choice.goes, asker=by)


def refusal(stays, goes, by):
    with pytest.raises(Refusal) as refused:
        services.merge(choose(stays, goes), by, "")
    assert not Player.objects.exclude(merged_into=None).exists()
    return refused.value.code


def signed_in(member):
    browser = Client()
    browser.force_login(reloaded(member))
    return browser


def exported(member):
    return json.loads("".join(data_export.json_chunks(reloaded(member))))


def problems():
    return list(verification.problems())


def play_casually(people, clock):
    table = club.casual_table(people)
    club.wait_for_deadline(table, clock)
    club.play_hand(table)
    for person in people:
        with suppress(Refusal):
            casual.leave(table.pk, person.player_id)
    club.play_out(table, clock)
    return table


def play_cup(people, clock, asleep=(), **settings):
    cup = club.tournament_of(people, **{"round_count": 1, "buy_in": 50} | settings)
    club.start(cup, clock)
    club.play_to_the_end(cup, clock, asleep)
    clock.move_to(timezone.now() + timedelta(hours=2))
    return cup


def closed_season(year, by):
    days = {"first_day": date(year, 1, 1), "last_day": date(year, 12, 31)}
    season = seasons.save(Season(name=str(year), **days), by)
    seasons.close(season.pk, by)
    return fresh(season)


def relations_to_people():
    return [
        field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model in (Player, Member)
    ]


def label_of(field):
    return f"{field.model._meta.label}.{field.name}"


def left_with(member):
    """The relations, other than those that are kept, in which a record still has rows."""
    return {
        label_of(field)
        for field in relations_to_people()
        if relations.RULES[label_of(field)] is not relations.Rule.KEEP
        and field.model._base_manager.filter(
            **{field.name: member if field.related_model is Member else member.player}
        ).exists()
    }


def test_every_relation_to_a_player_or_a_member_has_a_rule():
    """If this fails, say in `relations.RULES` what a merge does with your model's rows."""
    assert {label_of(field) for field in relations_to_people()} == set(relations.RULES)


class TestAtTheDesk:
    def test_an_imported_name_joins_the_account_made_under_a_nickname(self, desk, organizer):
        old, new = imported("Анна Петрова", full_name="Анна Ивановна"), club.member("Nyusha")
        past_event("2024-02-14", {old: 1, organizer: 2})
        rating = old.player.rating.mu
        wallets.grant(old.player, 70, "gift")

        chosen = desk.post(f"/admin/accounts/member/{old.pk}/merge/", {"other": new.player_id})
        assert chosen.url == f"/admin/accounts/member/{new.pk}/merge/{old.pk}/"
        page = desk.get(chosen.url)
        assert "tournaments: 1, hands: 0" in page.text
        for _tap in range(2):
            done = desk.post(chosen.url, {"seen": page.context["plan"].digest}, follow=True)
            assert "The two records are now one." in done.text

        new = reloaded(new)
        assert (new.username, new.full_name, chips(new)) == (
            "Nyusha",
            "Анна Ивановна",
            WELCOME + 70,
        )
        assert (statistics_of(new.player).tournaments_won, new.player.rating.mu) == (1, rating)
        assert AuditEntry.objects.get(action="merged").organizer == organizer
        assert "“Анна Петрова” and “Nyusha”" in notices.text_of(new.notices.get())
        assert desk.get(old.player.get_absolute_url()).url == new.player.get_absolute_url()
        assert desk.get(f"/api/v1/players/{old.player_id}/").json()["player"]["name"] == "Nyusha"
        assert "Анна Петрова" not in desk.get("/api/v1/players/").text
        assert (left_with(old), problems()) == (set(), [])

    def test_exactly_two_must_be_ticked(self, desk):
        people = [imported("Анна"), club.member("Nyusha"), imported("Вера")]

        def tick(count):
            ticked = {"_selected_action": [each.pk for each in people[:count]]}
            form = {"action": "merge_ticked", "index": 0, **ticked}
            return desk.post("/admin/accounts/member/", form, follow=True)

        assert tick(2).context["choice"] == (people[1], people[0], False)
        assert all("Tick exactly two members." in tick(count).text for count in (1, 3))

    def test_the_other_name_can_be_kept_with_the_same_password(self, organizer):
        old, new = imported("Анна Петрова"), club.member("Nyusha")
        merge(new, old, organizer, takes_name=True)
        kept = Member.objects.get_by_natural_key("анна петрова")
        assert (kept, kept.username, kept.check_password(PASSWORD)) == (new, "Анна Петрова", True)
        assert Player.objects.get(name="Nyusha").current == new.player
        phone = Client()
        phone.post("/accounts/login/", {"login": "nyusha", "password": PASSWORD})
        assert phone.get("/api/v1/me/").json()["player"]["name"] == "Анна Петрова"

    def test_or_be_taken_later_by_its_member_and_nobody_else(self, organizer):
        old, new = imported("Анна Петрова"), club.member("Nyusha")
        merge(new, old, organizer)
        with pytest.raises(Refusal, match="name_taken"):
            name_changes.change_own(organizer, "Анна Петрова")
        name_changes.change_own(new, "Анна Петрова")
        assert (reloaded(new).player.name, reloaded(old).username) == ("Анна Петрова", "Nyusha")

    def test_a_stale_preview_changes_nothing(self, desk, organizer):
        old, new = imported("Анна"), club.member("Nyusha")
        address = consent.page_of(choose(new, old))
        seen = desk.get(address).context["plan"].digest
        past_event("2024-02-14", {old: 1, organizer: 2})
        assert "Something has changed" in desk.post(address, {"seen": seen}, follow=True).text
        assert reloaded(old).is_active

    def test_a_failure_half_way_changes_nothing(self, organizer, monkeypatch):
        old, new = imported("Анна"), club.member("Nyusha")
        past_event("2024-02-14", {old: 1, organizer: 2})
        monkeypatch.setattr(update, "lock", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            merge(new, old, organizer)
        assert (chips(old), old.player.entries.count()) == (WELCOME, 1)
        assert reloaded(old).is_active

    def test_the_old_list_of_members_adds_nobody(self, desk, organizer):
        old, new = imported("Анна Петрова"), club.member("Nyusha")
        merge(new, old, organizer)
        page = desk.post("/admin/lists/import/", {"rows": "username\nАнна Петрова"}, follow=True)
        plan = page.context["plan"]
        assert ([line.known_as for line in plan.skipped], plan.problems) == (["Nyusha"], [])

    @pytest.mark.parametrize("takes_name", [False, True])
    def test_nor_do_the_old_results(self, organizer, tmp_path, takes_name):
        sheet = tmp_path / "results.csv"
        sheet.write_text("date,event,player,place\n2024-02-14,Cup,Анна,1\n2024-02-14,Cup,Пётр,2\n")
        call_command("import_results", sheet)
        new = club.member("Nyusha")
        merge(new, Member.objects.get(username="Анна"), organizer, takes_name)
        before = list(Entry.objects.order_by("pk").values()), Player.objects.count()
        call_command("import_results", sheet)
        assert (list(Entry.objects.order_by("pk").values()), Player.objects.count()) == before
        assert (new.player.entries.get().place, problems()) == (1, [])


class TestObstacles:
    def test_two_who_played_in_one_event_are_two_people(self, desk, organizer):
        one, other = imported("Анна"), imported("Аня")
        past_event("2024-02-14", {one: 1, other: 2}, name="Cup")
        assert refusal(one, other, organizer) == "two_people"
        assert "Both played in “Cup”" in desk.get(consent.page_of(choose(one, other))).text

    def test_so_are_two_who_were_dealt_into_one_hand(self, organizer, clock):
        people = club.members(2)
        play_casually(people, clock)
        assert refusal(*people, organizer) == "two_people"

    def test_nobody_is_merged_at_a_table_or_before_it_closes(self, organizer):
        host, old, new = club.members(3)
        table = club.casual_table([host, old])
        assert refusal(new, old, organizer) == refusal(old, new, organizer) == "seated"
        casual.leave(table.pk, old.player_id)
        assert refusal(new, old, organizer) == "seated"

    def test_nor_between_the_rounds_of_a_tournament(self, organizer, clock):
        old, other, new = club.members(3)
        club.play_round(club.start(club.tournament_of([old, other]), clock), clock)
        assert refusal(new, old, organizer) == refusal(old, new, organizer) == "in_tournament"

    def test_a_merge_ends_no_suspension_and_hides_no_bot(self, organizer):
        anna, suspended, closed = club.members(3)
        membership.set_role_or_access(suspended, None, False, organizer, "Table talk")
        closure.close(closed)
        for other, code in (
            (suspended, "suspended"),
            (closed, "closed"),
            (club.program("R2"), "bot"),
        ):
            assert refusal(anna, other, organizer) == refusal(other, anna, organizer) == code
        assert refusal(anna, anna, organizer) == "invalid"

    def test_an_organizer_merges_only_into_their_own_account(self, organizer):
        old, colleague = imported("Анна"), club.member("Вера", role="organizer")
        assert refusal(colleague, old, organizer) == "forbidden"
        assert refusal(organizer, colleague, organizer) == "forbidden"
        assert press(default_choice(old, colleague), colleague)
        assert fresh(old.player).current == colleague.player


class TestConsent:
    def test_an_organizer_cannot_take_an_account_alone(self, organizer):
        victim = club.member("Anna")
        choice = choose(organizer, victim)
        assert [press(choice, organizer), press(choice, organizer)] == [False, False]
        assert (chips(victim), reloaded(victim).is_active) == (WELCOME, True)
        assert victim.notices.get().url == "/accounts/merge/"

    def test_nor_by_way_of_a_record_that_a_link_would_open(self, organizer):
        assert refusal(imported("Puppet"), club.member("Anna"), organizer) == "forbidden"

    def test_nor_by_opening_either_account_with_a_link_first(self, organizer):
        victim, other = club.members(2)
        links.redeem(links.create(victim, organizer).split("/")[-2])
        assert refusal(other, victim, organizer) == "let_in_lately"
        assert refusal(victim, other, organizer) == "let_in_lately"

    def test_the_owner_agrees_with_their_password_and_every_old_way_in_ends(self, organizer):
        old, new = club.members(2)
        phone, tablet, token = signed_in(old), signed_in(old), tokens.create(old, "script")
        practice.start(old.player)
        press(choose(new, old), organizer)
        assert signed_in(new).get("/accounts/merge/").url == "/"
        form = {"seen": phone.get("/accounts/merge/").context["seen"]}

        phone.post("/accounts/merge/", form | {"password": "wrong"})
        assert reloaded(old).is_active
        phone.post("/accounts/merge/", form | {"password": PASSWORD})

        assert fresh(old.player).current == new.player
        assert tablet.get("/api/v1/me/").status_code == 401
        assert (tokens.find(token), reloaded(old).has_usable_password()) == (None, False)
        assert [notice.kind for notice in Notice.objects.all()] == ["merged"]
        assert (left_with(old), problems()) == (set(), [])

    def test_the_owner_can_say_no(self, organizer):
        old, new = club.members(2)
        colleague, choice = club.member("Вера", role="organizer"), choose(new, old)
        press(choice, organizer)
        signed_in(old).post("/accounts/merge/", {"decline": ""})
        assert (MergeRequest.objects.count(), Notice.objects.count()) == (0, 0)
        assert not press(choice, colleague)

    def test_a_second_organizer_can_agree_but_only_to_what_was_asked(self, organizer):
        old, new, third = club.members(3)
        colleague = club.member("Вера", role="organizer")
        press(choose(third, old), organizer)
        assert not press(choose(new, old), colleague)
        address, desk = organizer.notices.get().url, signed_in(organizer)
        desk.post(address, {"seen": desk.get(address).context["plan"].digest})
        assert fresh(old.player).current == new.player
        done = AuditEntry.objects.filter(action__in=["merge_agreed", "merged"]).order_by("pk")
        assert [entry.organizer for entry in done] == [organizer, colleague]

    @pytest.mark.parametrize("guard", ["second factor", "address"])
    def test_but_not_where_two_could_not_open_the_account(self, organizer, settings, guard):
        old, new = club.members(2)
        colleague = club.member("Вера", role="organizer")
        signed_in(old)
        if guard == "address":
            settings.SENDS_MAIL = True
            addresses.set_address(old, "anna@example.org", is_confirmed=True)
        else:
            second_factor.turn_on(old)
        assert not press(choose(new, old), organizer)
        assert not press(choose(new, old), colleague)

    def test_a_request_lapses(self, organizer, clock):
        old, new = club.members(2)
        colleague = club.member("Вера", role="organizer")
        press(choose(new, old), organizer)
        clock.move_to(timezone.now() + consent.LIFETIME)
        assert not press(choose(new, old), colleague)

    def test_a_new_name_does_not_hide_an_account_that_a_link_opened(self, organizer):
        victim = club.member("Anna")
        links.redeem(links.create(victim, organizer).split("/")[-2])
        merge(victim, imported("Decoy"), organizer, takes_name=True)
        assert [each.member for each in handovers.with_cancelled_passwords("anna")] == [victim]

    def test_no_address_gets_into_an_account_by_a_merge(self, organizer):
        anna = club.member("Anna")
        merge(anna, imported("Аня", email="organizer@example.org"), organizer)
        assert reloaded(anna).email == ""


class TestAfterwards:
    def test_one_welcome_grant_is_kept_however_many_records_there_were(self, organizer):
        first, second, third = map(imported, ["Анна", "Аня", "Нюша"])
        merge(second, third, organizer)
        merge(first, second, organizer)
        assert [chips(each) for each in (first, second, third)] == [WELCOME, 0, 0]
        assert fresh(third.player).merged_into == first.player

    def test_the_larger_grant_is_the_one_kept_and_spent_chips_leave_no_debt(self, organizer):
        Club.objects.update_or_create(pk=1, defaults={"welcome_chips": 5400})
        rich = imported("Анна")
        Club.objects.update(welcome_chips=1000)
        new, one, other = map(imported, ["Аня", "Вера", "Верочка"])
        for each in (one, other):
            wallets.adjust(each.player, -900, "Lost", organizer, "t")
        merge(new, rich, organizer)
        merge(one, other, organizer)
        assert (chips(new), chips(one)) == (5400, 0)

    def test_the_ledger_at_the_desk_shows_both_wallets(self, desk, organizer):
        merge(imported("Nyusha"), imported("Petrova"), organizer)
        page = desk.get("/admin/banks/transfer/", {"q": "Nyusha"})
        reasons = [each.posting.reason for each in page.context["cl"].result_list]
        assert reasons == ["welcome", "merge", "welcome", "welcome"]

    def test_there_is_one_place_in_each_tournament_to_come(self, organizer):
        old, new, waiter = imported("Анна"), *club.members(2)
        twice = club.tournament_of([new, old, waiter], buy_in=50, max_players=2)
        once = club.tournament_of([old, waiter, new], buy_in=30, max_players=2)
        registration.check_in(twice.pk, old.player, at_the_door=True)
        promised = preview(choose(new, old), organizer).chips_after
        merge(new, old, organizer)

        assert {entry.player for entry in twice.entries.all()} == {new.player, waiter.player}
        assert twice.entries.get(player=new.player).is_checked_in
        assert chips(new) == promised == WELCOME - 80
        assert (once.waiting_list.count(), problems()) == (0, [])
        registration.withdraw(once.pk, new.player)
        assert (chips(new), chips(old), problems()) == (WELCOME - 50, 0, [])

    def test_a_later_ruling_corrects_the_prize_in_the_wallet_that_stayed(self, organizer, clock):
        *players, new = club.members(3)
        cup = play_cup(players, clock)
        won = cup.entries.get(place=1)
        merge(new, won.player.member, organizer)
        before = chips(new)
        club.rule(organizer, cup, "disqualification", entry=fresh(won))
        assert (before - chips(new), problems()) == (won.prize, [])
        assert won.prize

    @pytest.mark.parametrize("absent", ["stays", "goes"])
    def test_an_entry_that_nobody_played_is_left_behind(self, organizer, clock, absent):
        stays, goes, other = club.members(3)
        asleep, awake = (stays, goes) if absent == "stays" else (goes, stays)
        cup = play_cup([stays, goes, other], clock, [asleep])
        played = cup.entries.get(player=awake.player)
        merge(stays, goes, organizer)
        assert (stays.player.entries.get(), stays.player.placings.get().absent) == (played, False)
        assert not stays.player.seats.get().was_absent
        assert problems() == []

    def test_seasons_and_ratings_are_as_if_there_had_been_one_record(self, organizer):
        one, other, rival, *twins = map(imported, ["Анна", "Аня", "Вера", "Twin", "Twin rival"])
        for day, record in ("2023-03-01", one), ("2023-06-01", other), ("2023-09-01", one):
            past_event(day, {record: 1, rival: 2})
            past_event(day, {twins[0]: 1, twins[1]: 2}, name="Twins", counts_for_season=False)
        season = closed_season(2023, organizer)
        assert preview(choose(other, one), organizer).seasons == [season]
        merge(other, one, organizer)

        rows = [(row.player, row.points) for row in leaderboards.leaderboard_of(season)]
        assert rows == [(other.player_id, 3), (rival.player_id, 0)]
        ratings = dict(Rating.objects.values_list("player", "mu"))
        assert [ratings[each.player_id] for each in (other, rival)] == [
            ratings[each.player_id] for each in twins
        ]
        assert (Recount.objects.count(), problems()) == (0, [])

    def test_a_ruling_made_after_a_season_closed_stays_out_of_it(self, organizer, clock):
        old, new, rival = club.members(3)
        play_cup([old, rival], clock)
        cup = play_cup([new, rival], clock)
        year = timezone.localdate().year
        season = closed_season(year, organizer)
        before = season.final_rows.get(player=rival.player).finishes
        clock.move_to(timezone.now() + timedelta(minutes=1))
        club.rule(organizer, cup, "disqualification", entry=cup.entries.get(place=1))
        merge(new, old, organizer)
        assert (season.final_rows.get(player=rival.player).finishes, problems()) == (before, [])

    def test_the_ratings_catch_up_after_a_crash(self, organizer, monkeypatch, clock):
        one, other = imported("Анна"), imported("Аня")
        past_event("2023-03-01", {one: 1, organizer: 2})
        past_event("2023-06-01", {other: 1, organizer: 2})
        monkeypatch.setattr(recounts, "run_now", lambda pk: None)
        merge(other, one, organizer)
        clock.move_to(timezone.now() + timedelta(minutes=5))
        recounts.run(recounts.due().get().pk)
        assert (Rating.objects.get(player=other.player).tables, problems()) == (2, [])

    def test_the_old_hands_and_their_proofs_are_the_members_own(self, organizer, clock):
        old, other, new = club.members(3)
        table = club.table_of([old, other], deal_series="", is_listed=False)
        contribute(table.pk, old.player_id, club.look(table).table.commitment_id, "ab" * 32)
        club.play_out(table, clock)
        hand = Hand.objects.get(commitment=Contribution.objects.get().commitment)
        record = hand.export()
        merge(new, old, organizer)

        assert fresh(hand).export() == record
        assert replay_of(hand, new.player_id)["your_seat"] is not None
        proof = deal_proof_of(hand, new.player_id)
        assert (proof["own"], proof["senders"][0]["name"]) == ("ab" * 32, new.username)
        profile = new.player.get_absolute_url()
        assert table.code in signed_in(new).get(profile).text
        assert table.code not in signed_in(organizer).get(profile).text
        data = exported(new)
        assert (len(data["hands"]), len(data["randomness_sent"])) == (2, 1)

    def test_mutes_and_pairs_are_kept_once(self, organizer):
        old, new, boor, shy = (each.player for each in club.members(4))
        for one, other in (old, boor), (new, boor), (shy, old), (old, new):
            mutes.mute(one.pk, other.pk)
            KeptApart.objects.create(one=one, other=other)
        merge(new.member, old.member, organizer)
        muted = sorted(Mute.objects.values_list("listener", "muted"))
        assert muted == [(new.pk, boor.pk), (shy.pk, new.pk)]
        apart = sorted(KeptApart.objects.values_list("one", "other"))
        assert apart == [(new.pk, boor.pk), (new.pk, shy.pk)]

    def test_closing_the_account_erases_both_records(self, organizer, clock):
        old = club.member("Петрова", full_name="Анна Ивановна", email="ap@example.org")
        other, new = club.member("Борис"), club.member("Nyusha")
        table = club.table_of([old, other])
        messages.say(TABLE_ROOM_POLICY, table.pk, old.player_id, "c1", "Hello")
        messages.say(TABLE_ROOM_POLICY, table.pk, other.player_id, "c2", "Петрова, your move")
        club.play_out(table, clock)
        merge(new, old, organizer, takes_name=True)
        data = exported(new)
        assert (data["merged_records"][0]["email"], len(data["chat"])) == ("ap@example.org", 1)

        closure.close(new)

        stored = repr([list(model._base_manager.values()) for model in apps.get_models()])
        secrets = ["Петрова", "Nyusha", "Ивановна", "ap@example.org", "Hello"]
        assert [word for word in secrets if word in stored] == []
        assert Line.objects.get(author=other.player).text.endswith("your move")
        rows = {"rows": "username\nПетрова\nNyusha\nVera"}
        plan = signed_in(organizer).post("/admin/lists/import/", rows, follow=True).context["plan"]
        assert [line.username for line in plan.newcomers] == ["Vera"]
        assert (plan.skipped, problems()) == ([], [])


class TestRestoring:
    @pytest.mark.parametrize("takes_name", [False, True])
    def test_an_earlier_backup_undoes_the_merge_but_no_old_way_in_returns(
        self, organizer, takes_name
    ):
        old, new = club.members(2)
        past_event("2024-02-14", {old: 1, organizer: 2})
        signed_in(old)
        tokens.create(old, "script")
        with restoring.lost() as restore:
            merge(new, old, organizer, takes_name)
        old, new = reloaded(old), reloaded(new)
        assert "merges undone (1)" in restore.said
        assert (old.username, new.username, new.check_password(PASSWORD)) == ("Anna", "Борис", True)
        assert (old.is_active, old.closed_at, old.player.entries.count()) == (True, None, 1)
        assert (old.has_usable_password(), Token.objects.count()) == (False, 0)
        assert old not in membership.unclaimed()

    @pytest.mark.parametrize("is_in_the_backup", [False, True])
    def test_both_records_of_somebody_who_has_left_stay_erased(self, organizer, is_in_the_backup):
        old, new = club.members(2)
        if is_in_the_backup:
            merge(new, old, organizer)
        with restoring.lost():
            if not is_in_the_backup:
                merge(new, old, organizer)
            closure.close(new)
        assert all(reloaded(each).username.startswith("Former member") for each in (old, new))


@pytest.mark.parametrize("seed", range(2))
def test_any_merges_in_a_played_club_keep_its_books_and_totals(organizer, clock, seed):
    """Three people have two records each, and play under either."""
    rng = random.Random(seed)
    records = club.members(6)
    people = [records[at : at + 2] for at in (0, 2, 4)]

    def somebody(count):
        return [rng.choice(person) for person in rng.sample(people, count)]

    for month in range(1, 9):
        places = {each: place for place, each in enumerate(somebody(3), start=1)}
        past_event(date(2023 + month % 2, month, 1), places)
    closed_season(2023, organizer)
    for _evening in range(2):
        play_casually(somebody(2), clock)
        play_cup(somebody(2), clock)
    club.tournament_of(rng.sample(records, 5), buy_in=40, max_players=4)
    careers.update_all()

    def totals(*members):
        figures = [vars(statistics_of(each.player)) for each in members]
        return {name: sum(each[name] for each in figures) for name in figures[0]}

    for person in rng.sample(people, 3):
        stays, goes = rng.sample(person, 2)
        expected, minted = totals(stays, goes), ledger.balance(ledger.mint())
        plan = preview(choose(stays, goes), organizer)
        merge(stays, goes, organizer, takes_name=rng.random() < 0.5)

        assert (totals(stays), left_with(goes), problems()) == (expected, set(), [])
        assert (chips(stays), chips(goes)) == (plan.chips_after, 0)
        assert ledger.balance(ledger.mint()) == minted + WELCOME
        held = 0
        for line in exported(stays)["statement"]:
            held += line["change"]
            assert line["balance"] == held
        latest = signed_in(stays).get("/api/v1/me/statement/").json()["results"][0]
        assert held == chips(stays) == latest["balance"] == chips_over_time(stays.player)[-1].amount
    assert Entry.objects.filter(tournament__ended_at=None).count() == 3


@pytest.mark.parametrize(("own", "kept"), [(None, b"a photo"), ("tsar", "tsar")])
def test_a_picture_passes_to_a_record_that_has_none_of_its_own(organizer, own, kept):
    stays, goes = club.members(2)
    avatars.change_own(goes, b"a photo")
    if own:
        avatars.change_own(stays, own)
    merge(stays, goes, organizer)
    assert club.fresh(stays.player).avatar_source() == kept
    assert not club.fresh(goes.player).photo_digest
    assert not Photo.objects.filter(player=goes.player)
