from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import membership, wallets
from accounts.emails import addresses
from accounts.models import AuditEntry, Member, Recipient, SignInLink
from accounts.sign_in.sockets import ended_sign_ins
from core.sockets import sign_ins
from games.lifecycle.opening import open_table
from games.models import Table
from gorbclub.desk.check_in import arrivals, attendance, links
from tests.accounts.sign_in.test_signing_in import sign_in
from tests.scenes.event_scenes import begin
from tests.support.club import chips, fresh, member, members, start, table_of, tournament_of
from tests.support.control import audited
from tests.support.html import parse, words
from tests.support.past import past_event
from tournaments import organizer_actions
from tournaments.control_room import timing
from tournaments.entries import registration
from tournaments.schedule import scheduling

NEW = "new горб 77"

pytestmark = pytest.mark.usefixtures("clock")  # before any session begins


def link_for(desk, person):
    return urlsplit(desk.post(f"/admin/door/{person.pk}/link/", follow=True).context["link"]).path


def opened(link, **answers):
    phone = Client()
    phone.post(link, answers)
    return phone


def to_tick(desk):
    return [words(each) for each in parse(desk.get("/admin/door/")).select(".ticks label")]


def tick(desk, cup, *ids):
    return desk.post(f"/admin/door/admit/?tournament={cup.pk}", {"member": ids}, follow=True)


def undealt_table(*people):
    return open_table(Table(ante=10, rotations=1), [each.player for each in people], 500)


def is_in(phone):
    return phone.get("/statement/").status_code == 200


def promote(desk, person):
    return desk.post(f"/admin/accounts/member/{person.pk}/promote/")


@pytest.fixture
def anna(clock, db):
    """A regular, signed in on their own phone."""
    anna = member("Anna")
    anna.phone = Client()
    anna.phone.force_login(anna)
    return anna


class TestThePage:
    def test_a_walk_in_is_made_entered_and_given_a_link_in_one_step(self, desk, clock):
        cup = tournament_of([], buy_in=100, check_in_minutes=10)
        assert "Add “Вера” as a new member" in desk.get("/admin/door/", {"q": " Вера "}).text
        page = desk.post(f"/admin/door/walk-in/?tournament={cup.pk}", {"name": "Вера"}, follow=True)
        vera = Member.objects.get(username="Вера")
        assert (chips(vera), cup.entries.get().is_checked_in) == (900, True)
        actions = AuditEntry.objects.order_by("pk").values_list("action", flat=True)
        assert list(actions) == ["walk_in", "admitted", "sign_in_link"]

        phone = Client()
        assert phone.post(page.context["link"]).url == "/accounts/password/set/"
        assert "You have no password yet" in phone.get("/").text
        assert phone.post("/accounts/password/set/", {"password1": NEW}).url == "/"
        assert is_in(phone)
        assert sign_in(Client(), "Вера", NEW).url == "/"

    @pytest.mark.parametrize("name", ["", "ольга", "<b>", "x" * 25, "a\0b"])
    def test_a_walk_in_needs_a_name_of_their_own(self, desk, name):
        page = desk.post("/admin/door/walk-in/", {"name": name}, follow=True)
        assert [each.level_tag for each in page.context["messages"]] == ["error"]
        assert Member.objects.count() == 1

    def test_a_walk_in_who_cannot_pay_still_becomes_a_member(self, desk):
        cup = tournament_of([], buy_in=5000)
        page = desk.post(f"/admin/door/walk-in/?tournament={cup.pk}", {"name": "Вера"}, follow=True)
        assert "Not enough chips" in page.text
        assert is_in(opened(page.context["link"]))

    def test_those_checked_in_by_an_organizer_play_even_if_they_came_early(self, desk, clock):
        *came, missing = members(3)
        cup = tournament_of([came[0], missing], check_in_minutes=10, min_players=2)
        for person in came * 2:
            desk.post(f"/admin/door/{person.pk}/admit/?tournament={cup.pk}")
        assert audited() == ["check_in", "admitted"]
        page = desk.get("/admin/door/")
        assert page.context["attendance"].rows[0].member == missing
        assert "Here: 2 of 3" in page.text
        assert {str(each) for each in start(cup, clock).entries.all()} == {"Anna", "Борис"}

    def test_early_check_ins_stand_until_the_start_is_set_for_later(self, organizer):
        early, waiting, _ = people = members(3)
        cup = tournament_of(people[::2], max_players=2, check_in_minutes=10)
        for person in (early, waiting):
            arrivals.admit(cup.pk, person, organizer)

        def here():
            return [
                each.filter(is_checked_in=True).count() for each in (cup.entries, cup.waiting_list)
            ]

        sooner = {"starts_at": cup.starts_at - timedelta(minutes=5)}
        for changes in ({}, {"description": "Bring cake"}, sooner):
            scheduling.amend(cup.pk, changes)
        timing.postpone(cup.pk, 15, organizer, "token")
        assert here() == [1, 1]
        scheduling.amend(cup.pk, {"starts_at": cup.starts_at + timedelta(days=1)})
        assert here() == [0, 0]

    def test_the_search_is_cleared_and_one_who_needs_a_link_stays_in_sight(self, desk):
        *awaited, newcomer = members(3)
        cup = tournament_of(awaited, check_in_minutes=10)
        page = desk.post(f"/admin/door/{newcomer.pk}/admit/?tournament={cup.pk}", follow=True)
        assert page.context["query"] == ""
        assert [row.member for row in page.context["attendance"].rows] == [newcomer, *awaited]
        for nonsense in ("x", "²", "9" * 30):
            assert desk.get("/admin/door/", {"first": nonsense}).status_code == 200

    def test_somebody_who_left_is_seated_again(self, desk, clock):
        people = members(3)
        cup = start(tournament_of(people), clock)
        registration.retire(cup.pk, people[0].player)
        assert "Seat again" in desk.get("/admin/door/", {"q": "Anna"}).text
        assert to_tick(desk) == ["Anna"]
        desk.post(f"/admin/door/{people[0].pk}/admit/?tournament={cup.pk}")
        assert (cup.still_playing().count(), audited()) == (3, ["back"])

    def test_a_full_tournament_says_that_they_are_waiting(self, desk):
        *early, late = members(4)
        cup = tournament_of(early, max_players=3)
        page = desk.post(f"/admin/door/{late.pk}/admit/?tournament={cup.pk}", follow=True)
        assert "Дима is on the waiting list" in page.text

    def test_a_week_ahead_it_enters_people_without_marking_them_as_here(self, desk, anna):
        cup = tournament_of([], starts_at=timezone.now() + timedelta(days=7), check_in_minutes=10)
        assert desk.get("/admin/door/").context["tournament"] == cup
        for _ in range(2):
            assert "Entered: 1" in tick(desk, cup, anna.pk).text
        assert (cup.entries.get().is_checked_in, audited()) == (False, ["admitted"])

    def test_a_walk_in_is_not_charged_for_next_weeks_tournament(self, desk):
        cup = tournament_of([], starts_at=timezone.now() + timedelta(days=7))
        desk.post(f"/admin/door/walk-in/?tournament={cup.pk}", {"name": "Вера"})
        assert (cup.entries.count(), "Вера" in to_tick(desk)) == (0, True)

    @pytest.mark.parametrize("query", ["ежик", "ТУМАН", " семенов "])
    def test_it_finds_a_member_by_either_name_in_any_case(self, desk, query):
        found = member("Ёжик в тумане", full_name="Пётр Семёнов")
        rows = desk.get("/admin/door/", {"q": query}).context["attendance"].rows
        assert [row.member for row in rows] == [found]

    def test_it_finds_a_full_name_in_any_order_as_the_member_list_does(self, desk):
        found, _ = member("Ёжик", full_name="Анна Иванова"), member("Аня", full_name="Анна Ким")
        search = {"q": "иванова анна"}
        rows = desk.get("/admin/door/", search).context["attendance"].rows
        listed = desk.get("/admin/accounts/member/", search).context["cl"].result_list
        assert [row.member for row in rows] == list(listed) == [found]

    def test_it_is_for_organizers_only(self, anna):
        for path in ("", "walk-in/", f"{anna.pk}/link/", f"{anna.pk}/admit/"):
            assert anna.phone.post(f"/admin/door/{path}").url.startswith("/admin/login/")

    def test_it_takes_no_more_queries_for_more_people(self, desk):
        cup, counts = tournament_of([]), set()
        for person in members(3):
            registration.join(cup.pk, person.player)
            with CaptureQueriesContext(connection) as queries:
                desk.get("/admin/door/")
            counts.add(len(queries))
        assert len(counts) == 1


class TestTheRegulars:
    def test_ticking_them_enters_each_once_and_one_who_cannot_pay_stops_nobody(
        self, desk, organizer
    ):
        anna, boris, clara = members(3)
        cup = tournament_of([clara], buy_in=100, check_in_minutes=10)
        wallets.adjust(anna.player, -950, "Lost", organizer, "token")
        assert to_tick(desk) == ["Clara", "Anna", "Борис", "Ольга"]
        for _ in range(2):
            page = tick(desk, cup, anna.pk, boris.pk, boris.pk, clara.pk, "x", "²", "9" * 30)
            assert "Anna: Not enough chips" in page.text
        assert [chips(each) for each in (anna, boris, clara)] == [50, 900, 900]
        assert (to_tick(desk), "Here: 2 of 2" in page.text) == (["Anna", "Ольга"], True)

    def test_a_large_club_lists_those_who_come_and_then_the_newest(self, desk, monkeypatch):
        monkeypatch.setattr(attendance, "MAX_TICKS", 3)
        anna, boris, _, _, suspended = members(5)
        past_event("2025-02-01", {boris: 1, anna: 2, suspended: 3})
        Member.objects.filter(pk=suspended.pk).update(is_active=False)
        tournament_of([])
        assert to_tick(desk) == ["Anna", "Борис", "Дима"]

    def test_nobody_is_charged_for_a_tournament_that_has_ended(self, desk, organizer, anna):
        cup = tournament_of([])
        organizer_actions.cancel(cup.pk, "Snow", organizer)
        assert ("is over" in tick(desk, cup, anna.pk).text, chips(anna)) == (True, 1000)


class TestWhichTournament:
    def in_hours(self, hours, people=(), **settings):
        starts_at = timezone.now() + timedelta(hours=hours)
        return tournament_of(people, starts_at=starts_at, start_by_hand=True, **settings)

    def opens_on(self, desk, **query):
        return desk.get("/admin/door/", query).context["tournament"]

    def test_the_one_in_play_comes_before_a_later_and_an_abandoned_one(self, desk):
        later, _ = self.in_hours(3), self.in_hours(-24 * 30)
        playing = begin(self.in_hours(0, members(2), late_entry_rounds=1, buy_in=70))
        page = desk.get("/admin/door/", {"q": "Вера"})
        assert (page.context["tournament"], page.context["others"]) == (playing, [later])
        assert f"/walk-in/?tournament={playing.pk}" in page.text
        assert "They are entered in “Friday Cup”. Buy-in: 70." in page.text

    def test_with_none_in_play_it_is_the_one_whose_start_is_nearest(self, desk):
        _, nearest, _ = (self.in_hours(hours) for hours in (-6, 0.5, 3))
        assert self.opens_on(desk) == nearest

    def test_one_left_unfinished_last_week_opens_only_when_asked_for(self, desk, clock):
        unfinished = begin(self.in_hours(0, members(2), is_in_person=True))
        unstarted = self.in_hours(1)
        clock.shift(timedelta(days=7))
        assert self.opens_on(desk) is None
        for each in (unfinished, unstarted):
            assert self.opens_on(desk, tournament=each.pk) == each

    def test_a_page_whose_tournament_has_ended_does_not_move_on_to_another(self, desk, organizer):
        ended, later = self.in_hours(0), self.in_hours(3)
        organizer_actions.cancel(ended.pk, "Snow", organizer)
        page = desk.get("/admin/door/", {"tournament": ended.pk, "q": "Вера"})
        assert (page.context["tournament"], page.context["others"]) == (None, [later])
        assert "walk-in/?tournament" not in page.text


class TestTheQrPage:
    @pytest.fixture(params=["a member's", "a walk-in's"])
    def address(self, request, desk, anna):
        if request.param == "a member's":
            return desk.post(f"/admin/door/{anna.pk}/link/").url
        return desk.post("/admin/door/walk-in/", {"name": "Вера"}).url

    def test_reloading_it_shows_the_same_link_which_still_works(self, desk, address):
        first, second = (desk.get(address) for _ in range(2))
        assert first.context["link"] == second.context["link"]
        assert "no-store" in second["Cache-Control"]
        assert audited().count("sign_in_link") == 1
        assert is_in(opened(first.context["link"]))

    def test_the_secret_is_not_in_the_address_the_session_or_a_cookie(self, desk, address):
        token = desk.get(address).context["link"].split("/")[-2]
        kept = address, dict(desk.session), desk.cookies.output(), SignInLink.objects.values().get()
        assert token not in str(kept)

    @pytest.mark.parametrize("since", ["used", "replaced", "time", "another session"])
    def test_it_stops_showing_the_link(self, desk, organizer, clock, address, since):
        link = desk.get(address).context["link"]
        match since:
            case "used":
                opened(link)
            case "replaced":
                link_for(desk, SignInLink.objects.get().member)
            case "time":
                clock.shift(links.SHOWN_FOR)
            case "another session":
                desk.logout()
                desk.force_login(organizer)
        page = desk.get(address).text
        assert ("/accounts/link/" in page, "has been used or replaced" in page) == (False, True)
        assert is_in(opened(link)) == (since in ("time", "another session"))


class TestALink:
    def test_is_stored_hashed_survives_a_preview_and_works_once(self, desk, anna):
        link = link_for(desk, anna)
        assert link.split("/")[-2] not in str(SignInLink.objects.values().get())
        assert "Welcome, Anna" in Client().get(link).text
        assert is_in(anna.phone)
        assert [is_in(opened(link)) for _ in range(2)] == [True, False]

    @pytest.mark.parametrize("end", ["time", "another link", "sign-in", "suspension", "maker goes"])
    def test_ends_with(self, desk, organizer, anna, clock, end):
        link = link_for(desk, anna)
        clock.shift(1)
        match end:
            case "time":
                clock.shift(links.LIFETIME)
            case "another link":
                link_for(desk, anna)
            case "sign-in":
                sign_in(Client(), "Anna")
            case "suspension":
                membership.set_role_or_access(anna, None, False, organizer, "Rude")
            case "maker goes":
                member("Paul", role="organizer")
                membership.set_role_or_access(organizer, "member", None, organizer)
        assert Client().post(link).status_code == 404

    def test_is_not_spent_on_an_organizers_own_phone(self, desk, anna):
        link = link_for(desk, anna)
        assert desk.post(link).status_code == 403
        assert is_in(opened(link))


class TestCardsStayHidden:
    def test_no_link_is_made_for_one_who_sits_with_its_maker_alone(self, desk, organizer, anna):
        table_of([organizer, anna])
        assert "is at a table" in desk.post(f"/admin/door/{anna.pk}/link/", follow=True).text
        assert not SignInLink.objects.exists()

    def test_a_link_made_earlier_does_not_open_while_they_are_seated(self, desk, organizer, anna):
        link = link_for(desk, anna)
        table_of([organizer, anna])
        assert (is_in(opened(link)), is_in(anna.phone)) == (False, True)

    def test_a_link_opened_earlier_is_never_there_beside_the_member(self, desk, anna):
        key = anna.phone.session.session_key
        socket = sign_ins.Viewer(anna.player_id, key, anna.pk, fresh(anna).password)
        assert not ended_sign_ins([socket])
        kept = opened(link_for(desk, Member.objects.get(pk=anna.pk)))
        kept.post("/accounts/password/set/", {"password1": NEW})
        assert ended_sign_ins([socket]) == {key}
        assert not is_in(anna.phone)
        assert sign_in(Client(), "Anna").url == "/accounts/take-back/"
        # So Anna needs a link before she can play, and that ends all that the organizer kept.
        assert is_in(opened(link_for(desk, anna)))
        assert not is_in(kept)
        assert "Wrong name" in sign_in(Client(), "Anna", NEW).text
        assert anna.notices.filter(kind="link_used").count() == 2

    def test_an_address_left_in_the_account_is_no_way_back(self, desk):
        vera = member("Вера")
        addresses.set_address(vera, "olga@club.test", is_confirmed=True)
        reset_link = membership.reset_link(vera)
        link = link_for(desk, vera)
        assert "Is olga@club.test your address?" in Client().post(link).text
        assert is_in(opened(link, keeps_email="no"))
        assert (fresh(vera).email, addresses.confirmed_address(vera)) == ("", "")
        assert Client().get(reset_link).context["token_fail"]

    def test_nor_is_a_second_address_that_waits_to_be_confirmed(self, desk):
        vera = member("Вера")
        addresses.set_address(vera, "vera@club.test", is_confirmed=True)
        Recipient.objects.filter(member=vera).update(new_email="olga@club.test")
        opened(link_for(desk, vera), keeps_email="yes")
        assert addresses.unconfirmed_address(vera) == ""

    def test_a_member_keeps_an_address_that_is_theirs(self, desk):
        vera = member("Вера", email="vera@club.test")
        assert is_in(opened(link_for(desk, vera), keeps_email="yes"))
        assert fresh(vera).email == "vera@club.test"

    def test_nor_does_one_for_a_seated_walk_in_from_an_organizer_in_play(self, desk, organizer):
        vera = arrivals.add_walk_in("Вера", organizer)
        link = link_for(desk, vera)
        undealt_table(organizer, vera)
        assert not is_in(opened(link))
        assert "is at a table" in desk.post(f"/admin/door/{vera.pk}/link/", follow=True).text

    def test_nor_does_one_for_a_walk_in_who_has_been_dealt_cards(self, desk, organizer, anna):
        vera = arrivals.add_walk_in("Вера", organizer)
        link = link_for(desk, vera)
        table_of([anna, vera])
        assert not is_in(opened(link))

    def test_a_seated_walk_in_gets_to_their_table_once(self, desk, organizer, anna):
        vera = arrivals.add_walk_in("Вера", organizer)
        table = undealt_table(anna, vera)
        assert Client().post(link_for(desk, vera)).url == table.get_absolute_url()
        assert not is_in(opened(link_for(desk, vera)))


class TestNoOrganizerIsTakenOver:
    @pytest.mark.parametrize("is_active", [True, False])
    def test_by_a_link(self, desk, is_active):
        paul = member("Paul", role="organizer", is_active=is_active)
        assert (
            "cannot open an organizer"
            in desk.post(f"/admin/door/{paul.pk}/link/", follow=True).text
        )
        assert not SignInLink.objects.exists()

    def test_by_a_link_made_before_the_promotion(self, desk, anna):
        link = link_for(desk, anna)
        promote(desk, anna)
        assert (fresh(anna).is_organizer, is_in(opened(link))) == (True, False)

    def test_by_a_link_opened_before_the_promotion(self, desk, anna, clock):
        kept = opened(link_for(desk, anna))
        assert "must first set a password" in promote(desk, anna).text
        kept.post("/accounts/password/set/", {"password1": NEW})
        assert "less than a week ago" in promote(desk, anna).text
        clock.shift(membership.PROBATION)
        promote(desk, anna)
        assert (fresh(anna).is_organizer, is_in(kept)) == (True, False)


def test_the_check_in_page_says_in_words_who_is_here(desk, organizer):
    anna, _ = people = members(2)
    cup = tournament_of(people, check_in_minutes=90)
    cup.entries.update(is_checked_in=False)
    arrivals.admit(cup.pk, anna, organizer)
    rows = desk.get("/admin/door/").context["attendance"].rows
    assert [row.status for row in rows] == ["not here yet", "✓ here"]


@pytest.mark.parametrize(("check_in_minutes", "status"), [(90, "✓ на месте"), (None, "✓ в списке")])
def test_the_check_in_page_says_it_in_russian_too(desk, check_in_minutes, status):
    tournament_of(members(1), check_in_minutes=check_in_minutes)
    assert status in desk.get("/admin/door/", headers={"Accept-Language": "ru"}).text


def test_a_waiter_who_can_pay_again_is_given_the_free_place_at_check_in(desk, organizer):
    anna, _, clara = people = members(3)
    cup = tournament_of(people, max_players=2)
    wallets.adjust(clara.player, -950, "Lost", organizer, "lost")
    registration.withdraw(cup.pk, anna.player)
    assert "Add to the tournament" not in desk.get("/admin/door/").text
    wallets.adjust(clara.player, 50, "Lent", organizer, "lent")
    assert "Add to the tournament" in desk.get("/admin/door/").text
    page = desk.post(f"/admin/door/{clara.pk}/admit/?tournament={cup.pk}", follow=True)
    assert ("In “Friday Cup”: Clara." in page.text, chips(clara)) == (True, 0)


def test_a_name_that_is_too_long_is_refused_in_plain_words(desk):
    assert "A name can have up to 24 characters." in desk.get("/admin/door/", {"q": "я" * 30}).text


@pytest.mark.parametrize(
    ("address", "warns"), [("http://127.0.0.1:8000", True), ("http://club.test", False)]
)
def test_a_link_that_no_phone_could_open_comes_with_a_warning(desk, settings, address, warns):
    settings.PUBLIC_URL = address
    page = desk.post(f"/admin/door/{member('Anna').pk}/link/", follow=True).text
    assert ("Phones cannot reach this club" in page) == warns


def test_a_tournaments_desk_links_to_its_door_at_any_time(desk):
    cup = tournament_of([], starts_at=timezone.now() + timedelta(hours=13))
    page, link = f"/admin/tournaments/tournament/{cup.pk}/change/", f"/door/?tournament={cup.pk}"
    assert link in desk.get(page).text
    assert desk.get(f"/admin{link}").context["tournament"] == cup


def test_the_desk_gives_the_clubs_address_until_somebody_has_joined(desk, settings):
    settings.PUBLIC_URL = "https://club.test"
    page = desk.get("/admin/").text
    assert ">https://club.test/<" in page
    member("Anna")
    assert "https://club.test/" not in desk.get("/admin/").text
