"""Notices on the site, and the emails that carry them."""

import email
import email.policy
import smtplib
from datetime import timedelta

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import notices, tasks
from accounts.emails import delivery
from accounts.models import Club, Member, Notice, Topic
from games.consumers import MemberConsumer
from games.house_bots import house_bots
from tests.support.club import PASSWORD, fresh, tournament_of
from tests.support.html import hidden_fields, parse
from tests.support.news import NEWS, tell
from tests.support.smtp import with_address
from tournaments import organizer_actions
from tournaments.entries import registration
from tournaments.schedule import alarms, scheduling

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def anna(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://club.example"
    return with_address("Anna", "anna@example.org")


def failing(error):
    def fail(*_arguments):
        raise error

    return fail


def test_a_key_tells_each_member_once_and_bots_are_passed_over(anna, organizer):
    [bot] = house_bots("random", 1)
    for _ in range(2):
        notices.send(NEWS, [anna.player_id, bot.pk], "1", "/", text="a")
        notices.send_to_organizers(NEWS, "1", "/", text="b")
    told = {each.member: notices.text_of(each) for each in Notice.objects.all()}
    assert (told, Notice.objects.count()) == ({anna: "News: a", organizer: "News: b"}, 2)


def test_the_bell_counts_until_the_list_is_read_and_only_ones_own(client, anna, organizer):
    tell(anna, text="<b>bold</b>")
    tell(anna, organizer, key="2")
    tell(organizer, key="3", text="secret")
    client.force_login(anna)
    assert parse(client.get("/rules/")).select_one("#unread:not([hidden])").text == "2"
    assert MemberConsumer.beats([anna.player_id])[anna.player_id]["unread_notices"] == 2
    page = client.get("/notices/").text
    assert "News: &lt;b&gt;bold" in page
    assert "secret" not in page
    assert parse(page).select_one("#unread[hidden]")
    assert notices.unread([anna.player_id, organizer.player_id]) == {organizer.player_id: 2}


def test_no_email_waits_without_mail_or_without_an_address(settings, anna, organizer):
    tell(organizer)
    settings.SENDS_MAIL = False
    tell(anna)
    assert (Notice.objects.count(), delivery.count_pending()) == (2, 0)


def test_an_email_is_in_the_language_that_the_member_browses_in(
    client, anna, organizer, mailoutbox
):
    signing_in = {"login": "Anna", "password": PASSWORD}
    client.post("/accounts/login/", signing_in, headers={"accept-language": "ru"})
    tournament = tournament_of([anna], name="Кубок", buy_in=22)
    organizer_actions.cancel(tournament.pk, "Снег & лёд", organizer)
    delivery.send_due()
    delivery.send_due()
    [message] = mailoutbox
    assert "22 фишки, вернулся в ваш кошелёк. Организатор пишет: Снег & лёд" in message.body
    assert f"\nhttps://club.example/tournaments/{tournament.pk}/\n" in message.body


def test_users_text_stays_text_in_a_subject(anna, mailoutbox):
    Club.objects.update(name="Club")
    tell(anna, text="=?utf-8?q?x?=\r\nBcc: eve@example.org")
    delivery.send_due()
    read = email.message_from_bytes(mailoutbox[0].message().as_bytes(), policy=email.policy.default)
    shown = read["Subject"].replace("\N{WORD JOINER}", "").strip()
    assert (shown, read["Bcc"]) == ("Club: News: =?utf-8?q?x?= Bcc: eve@example.org", None)


def test_emails_wait_out_a_server_that_is_down(anna, clock, monkeypatch, mailoutbox):
    tell(anna)
    tell(anna, key="2")
    with monkeypatch.context() as down:
        down.setattr(EmailBackend, "open", failing(ConnectionRefusedError()))
        delivery.send_due()
    delivery.send_due()
    assert mailoutbox == []
    clock.shift(delivery.RETRY_DELAYS[0])
    delivery.send_due()
    assert len(mailoutbox) == 2


@pytest.mark.parametrize(("code", "attempts"), [(450, 11), (550, 1)])
def test_a_refused_email_is_given_up_in_the_end(anna, clock, monkeypatch, code, attempts):
    refusal = smtplib.SMTPRecipientsRefused({anna.email: (code, b"No such user")})
    monkeypatch.setattr(EmailBackend, "send_messages", failing(refusal))
    tell(anna)
    while due_at := Notice.objects.get().due_at:
        clock.move_to(due_at)
        delivery.send_due()
    assert Notice.objects.values_list("email_status", "attempts").get() == ("failed", attempts)


@pytest.mark.parametrize("since", ["nothing", "began", "moved", "left", "suspended", "opted out"])
def test_a_reminder_that_has_gone_stale_is_not_sent(anna, clock, mailoutbox, since):
    tournament = tournament_of([anna])
    alarms.send_reminders(tournament.pk)
    later = {"starts_at": tournament.starts_at + timedelta(days=1)}
    {
        "nothing": lambda: None,
        "began": lambda: clock.move_to(tournament.starts_at),
        "moved": lambda: scheduling.amend(tournament.pk, later),
        "left": lambda: registration.withdraw(tournament.pk, anna.player),
        "suspended": lambda: Member.objects.update(is_active=False),
        "opted out": lambda: notices.opt_out(anna, [Topic.REMINDERS]),
    }[since]()
    delivery.send_due()
    assert any("starts soon" in each.subject for each in mailoutbox) == (since == "nothing")
    assert not delivery.is_any_due()


def test_one_task_is_out_at_a_time_and_a_lost_one_is_replaced(anna, clock, monkeypatch):
    queued = []
    monkeypatch.setattr(tasks.send_emails, "delay", lambda: queued.append(timezone.now()))
    tasks.enqueue_emails()
    assert queued == []
    tell(anna)
    tasks.enqueue_emails()
    tasks.enqueue_emails()
    assert len(queued) == 1
    clock.shift(tasks.LOCK_TIMEOUT + 1)
    tasks.enqueue_emails()
    assert len(queued) == 2


def test_members_choose_their_emails_and_still_get_every_notice(client, anna):
    client.force_login(anna)
    client.post("/notices/email/", {"places": "on", "nonsense\0": "on"})
    tell(anna)
    assert (notices.wanted_topics(anna), Notice.objects.get().email_status) == (["places"], "none")
    client.post("/notices/email/", {"results": "on"})
    assert parse(client.get("/notices/email/")).select_one("#id_results[checked]")


def test_unsubscribing_needs_no_sign_in_even_in_a_members_only_club(anna, mailoutbox):
    Club.objects.update(members_only=True)
    tell(anna)
    delivery.send_due()
    address = mailoutbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    assert address in mailoutbox[0].body
    path, program = address.removeprefix("https://club.example"), Client(enforce_csrf_checks=True)
    assert program.get(path).status_code == 200
    assert program.post(path.replace("results", "places")).status_code == 404
    assert not anna.opt_outs.exists()
    program.post(path, {"List-Unsubscribe": "One-Click"})
    assert [each.topic for each in anna.opt_outs.all()] == ["results"]
    program.post(path, {"all": ""})
    assert notices.wanted_topics(fresh(anna)) == []


def test_a_topic_that_has_left_the_form_is_refused_by_name(desk, organizer, settings):
    settings.SENDS_MAIL = True
    Member.objects.filter(pk=organizer.pk).update(email="olga@example.org")
    url = reverse("notice_choices")
    opened = hidden_fields(parse(desk.get(url)))["opened"]
    Member.objects.filter(pk=organizer.pk).update(role="member")
    kept = {topic.value: "on" for topic in Topic if topic != Topic.DESK}
    answer = desk.post(url, kept | {"opened": opened})
    assert f"can no longer be changed: “{Topic.DESK.label}”." in answer.text
