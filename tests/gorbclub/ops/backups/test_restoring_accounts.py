"""A restore takes play back, and lets nobody in who had been shut out."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.signing import Signer
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts import membership
from accounts.emails import addresses
from accounts.models import Application, AuditEntry, Club, Member, Photo, SignInLink, Topic
from accounts.notices import recipients
from accounts.sign_in import second_factor, tokens
from accounts.signup import applications, invitations
from gorbclub.desk.check_in import links
from gorbclub.desk.members import avatars, closure, name_changes
from gorbclub.models import SweepPulse
from gorbclub.ops.backups import archive, ids
from gorbclub.ops.backups.restore import accounts, reconciliation
from gorbclub.ops.backups.restore.previous_club import PreviousClub
from tests.support import club
from tests.support.club import fresh, member, members
from tests.support.restoring import header, lost
from tests.support.second_factor import turn_on

pytestmark = pytest.mark.usefixtures("db", "clock")


def device(person):
    client = Client()
    client.force_login(person)
    return client.session.session_key


def is_signed_in(session_key):
    client = Client()
    client.cookies["sessionid"] = session_key
    return client.get("/notices/").status_code == 200


def opens(reset_link):
    return Client().get(reset_link).status_code == 302


def change_password(person, password):
    person.set_password(password)
    person.save()


def test_suspensions_roles_passwords_addresses_and_second_factors_are_carried_forward(organizer):
    anna, boris, clara, dima = members(4)
    turn_on(clara)
    addresses.set_address(dima, "old@example.org", is_confirmed=True)
    with lost() as restore:
        membership.set_role_or_access(anna, None, False, organizer, "Table talk")
        membership.set_role_or_access(boris, "organizer", None, organizer)
        change_password(clara, "a new one")
        second_factor.forget(clara)
        turn_on(dima)
        addresses.set_address(dima, "new@example.org", is_confirmed=False)
        Club.objects.update(members_only=True, name="Lost")
        member("Newcomer")
    assert (fresh(anna).is_active, fresh(boris).is_organizer) == (False, True)
    assert AuditEntry.objects.get(player=anna.player).reason == "Table talk"
    assert fresh(clara).check_password("a new one")
    assert (second_factor.is_on(clara), second_factor.is_on(dima)) == (False, True)
    assert (fresh(dima).email, addresses.confirmed_address(dima)) == ("new@example.org", "")
    assert (Club.get().members_only, Club.get().name) == (True, "Горб")
    for words in ("lifted (1)", "roles (1)", "passwords (1)", "factors (2)", "join again: 1"):
        assert words in restore.said


def test_what_was_revoked_stays_so_and_what_was_not_goes_on_working(organizer):
    anna, boris, clara = members(3)
    kept, ended = device(anna), device(anna)
    working, revoked = tokens.create(anna, "working"), tokens.create(anna, "revoked")
    spent, withdrawn, unused = (invitations.invite("Friends", 1, 7, organizer) for _ in range(3))
    link = links.create(boris, organizer).split("/")[-2]
    leaked, reset = recipients.feed_token(anna), membership.reset_link(clara)
    declined = applications.apply(Member(username="Юра", password="x"))
    with lost() as restore:
        client = Client()
        client.cookies["sessionid"] = ended
        client.logout()
        tokens.revoke(anna, anna.tokens.get(name="revoked").pk)
        newcomer = invitations.accept(spent.code, Member(username="Newcomer"))
        invitations.revoke(withdrawn, organizer)
        links.redeem(link)
        recipients.replace_feed(anna)
        change_password(clara, "a new one")
        applications.decline(declined.pk, organizer)
        later = [device(fresh(boris)), device(newcomer)]
    assert [is_signed_in(each) for each in (kept, ended, *later)] == [True, False, True, False]
    assert (bool(tokens.find(working)), tokens.find(revoked)) == (True, None)
    assert [fresh(each).works for each in (spent, withdrawn, unused)] == [False, False, True]
    assert (SignInLink.objects.count(), Application.objects.count()) == (0, 0)
    assert (recipients.feed_owner(leaked), opens(reset)) == (None, False)
    assert "revoked tokens (1), ended sessions (1)" in restore.said


def test_an_account_that_was_closed_is_erased_again_even_in_mid_tournament(organizer, clock):
    leaver = member("Zinaida", email="zina@example.org", full_name="Зинаида Петрова")
    cup = club.start(club.tournament_of([leaver, *members(2)], round_count=1), clock)
    club.tournament_of([leaver], buy_in=50)
    club.rule(organizer, cup, entry=cup.entries.first(), points=1, reason="Zinaida peeked")
    with lost() as restore:
        club.play_to_the_end(cup, clock)
        closure.close(leaver)
    everything = repr([list(model._base_manager.values()) for model in apps.get_models()])
    assert [word for word in ("Zinaida", "zina@", "Петрова") if word in everything] == []
    assert (bool(fresh(leaver).closed_at), club.chips(leaver)) == (True, 1000 - cup.buy_in)
    assert "closed accounts (1)" in restore.said
    club.play_to_the_end(cup, clock, asleep=[leaver])


def test_an_account_that_a_link_has_opened_since_can_still_be_taken_back(organizer):
    phone = Client()
    phone.force_login(anna := member("Anna"))
    with lost():
        kept = device(links.redeem(links.create(anna, organizer).split("/")[-2]))
    assert (is_signed_in(kept), is_signed_in(phone.session.session_key)) == (True, False)
    phone.post("/accounts/take-back/")
    assert (is_signed_in(kept), is_signed_in(phone.session.session_key)) == (False, True)


def test_members_who_swapped_names_keep_the_new_ones(organizer):
    anna, boris = members(2)
    with lost():
        for person, name in ((anna, "Spare"), (boris, "Anna"), (anna, "Борис")):
            name_changes.rename(person, organizer, name)
    assert Member.objects.get_by_natural_key("Anna") == boris
    assert (fresh(anna).username, fresh(anna.player).name) == ("Борис", "Борис")


def test_a_club_left_with_no_organizer_is_told_how_to_make_one(organizer):
    with lost() as restore:
        member("Heir", role="organizer")
        membership.set_role_or_access(organizer, "member", None, None)
    assert not fresh(organizer).is_organizer
    assert "--role organizer" in restore.said


def test_when_the_replaced_club_cannot_be_read_every_session_token_and_link_ends(organizer):
    anna, boris = members(2)
    session, token = device(anna), tokens.create(anna, "My bot")
    feed, reset = recipients.feed_token(anna), membership.reset_link(boris)
    invitation = invitations.invite("Friends", 1, 7, organizer)
    links.create(boris, organizer)
    assert opens(reset)
    with lost(is_readable=False, is_final=True) as restore:
        pass
    assert (is_signed_in(session), tokens.find(token)) == (False, None)
    assert (recipients.feed_owner(feed), opens(reset)) == (None, False)
    assert (fresh(invitation).works, SignInLink.objects.count()) == (False, 0)
    assert fresh(anna).check_password(club.PASSWORD)
    assert "every session" in restore.said


@pytest.mark.parametrize(
    ("is_final", "has_run_since", "holds"),
    [(True, False, True), (True, True, False), (False, False, False)],
    ids=["a move", "a later backup", "a lost disk"],
)
def test_with_no_club_to_compare_only_a_move_keeps_sign_ins(
    settings, tmp_path, is_final, has_run_since, holds
):
    session, backup, settings.BACKUP_DIR = device(member("Anna")), header(is_final), tmp_path
    if has_run_since:
        later = replace(backup, taken_at=backup.taken_at + timedelta(hours=1), is_final=False)
        with (tmp_path / "on-stop.gorb").open("wb") as file:
            archive.write(file, later, [])
    reconciliation.reconcile(backup, None, is_damaged=False)
    assert is_signed_in(session) == holds


@pytest.mark.parametrize(("days", "holds"), [(1, True), (8, False)])
def test_last_weeks_backup_of_a_stopped_club_is_no_move(clock, tmp_path, days, holds):
    session, path = device(member("Anna")), tmp_path / "club.gorb"
    with path.open("wb") as file:
        archive.write(file, header(is_final=True), [])
    clock.shift(timedelta(days=days))
    reconciliation.reconcile(archive.header_of(path), None, is_damaged=False)
    assert is_signed_in(session) == holds


def test_nothing_is_carried_from_another_club(clock):
    def club_with(password):
        change_password(member("Anna", pk=1), password)

    with transaction.atomic():
        club_with("theirs")
        theirs = PreviousClub.read(header())
        transaction.set_rollback(True)
    clock.shift(1)
    club_with("ours")
    reconciliation.reconcile(header(is_final=True), theirs, is_damaged=False)
    assert Member.objects.get().check_password("ours")


@pytest.mark.parametrize("has_played", [True, False])
def test_nothing_is_carried_from_a_copy_that_a_move_left_behind(clock, has_played):
    anna = member("Anna")
    pulse = SweepPulse.objects.create(at=timezone.now())
    left_behind = PreviousClub.read(header())
    clock.shift(60)
    change_password(anna, "a new one")
    if has_played:
        member("Борис")
    else:
        SweepPulse.objects.update(at=pulse.at + timedelta(seconds=60))
    reconciliation.reconcile(header(is_final=True), left_behind, is_damaged=False)
    assert fresh(anna).check_password("a new one")


@pytest.mark.parametrize("is_readable", [True, False])
def test_no_id_is_given_out_again(organizer, is_readable):
    with lost(is_readable=is_readable):
        gone, cup = member("Gone"), club.tournament_of([])
    newcomer = member("Newcomer")
    assert newcomer.pk > gone.pk
    assert newcomer.player_id > gone.player_id
    assert club.tournament_of([]).pk > cup.pk


@pytest.mark.sqlite_only
def test_an_upgrade_that_rebuilds_a_table_does_not_take_its_ids_back(organizer):
    ids.set_last(Member, 500)
    ids.before_migrating()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE sqlite_sequence SET seq = 1 WHERE name = 'accounts_member'")
    ids.after_migrating()
    assert member("Anna").pk == 501


def test_an_address_never_opens_as_somebody_else_who_has_its_id():
    with transaction.atomic():
        gone = member("Gone")
        feed = recipients.feed_token(gone)
        unsubscribe = recipients.unsubscribe_token(gone, Topic.DESK)
        transaction.set_rollback(True)
    member("Newcomer", pk=gone.pk)
    from_1_0 = Signer(salt="calendar feed", sep=".").sign(f"{gone.pk}-0")
    for token in (feed, from_1_0, "9" * 30 + "-0.x", "-", ""):
        assert recipients.feed_owner(token) is None
    assert recipients.unsubscriber(unsubscribe) is None


def test_every_table_that_names_a_member_is_carried_forward_or_is_known_to_go_back():
    goes_back = {"AuditEntry", "IdempotencyKey", "LogEntry", "Notice"}
    goes_back.add("EmailAddress")  # allauth's, which stays empty
    carried = {*accounts.MEMBER_TABLES, *accounts.WHOLE_TABLES}
    naming = {
        model
        for model in apps.get_models()
        if model._meta.app_label not in ("tournaments", "chat")
        and any(field.related_model is Member for field in model._meta.concrete_fields)
    }
    carried.add(apps.get_model("accounts.Delivery"))  # by `restore.deliveries`
    assert {model.__name__ for model in naming - carried} <= goes_back


def test_no_photo_that_was_removed_comes_back(organizer):
    people = removed, replaced, closed, _unchanged = members(4)
    for person in people:
        avatars.change_own(person, b"old")
    with lost():
        avatars.remove_photo(removed, "Not theirs", by=organizer)
        avatars.change_own(replaced, b"new")
        closure.close(closed)
    stored = Photo.objects.order_by("player")
    assert [bytes(each.content) for each in stored] == [b"new", b"old"]
    assert [bool(fresh(each.player).photo_digest) for each in people] == [False, True, False, True]
