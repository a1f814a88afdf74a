"""Mail set up at the desk, against a real mail server on loopback."""

import base64
import smtplib
import socket
from ipaddress import ip_network

import pytest
from django.test import Client
from django.urls import reverse

from accounts import tasks
from accounts.emails import account_emails, failures, mail_server
from accounts.emails.failures import Cause
from accounts.models import AuditEntry, Club, Delivery, MailServer, Member, Notice
from accounts.outbox import sending
from accounts.sign_in import password_reset
from gorbclub.desk.check_in import links
from gorbclub.desk.mail import providers
from gorbclub.desk.mail.forms import MailboxForm
from gorbclub.desk.members import closure
from gorbclub.ops.backups import rows
from gorbclub.ops.deadlines import sweep
from tests.support import smtp
from tests.support.club import member
from tests.support.html import parse, words
from tests.support.news import tell
from tests.support.restoring import lost
from tests.support.server import free_port
from tests.support.smtp import with_address

pytestmark = [
    pytest.mark.usefixtures("db", "clock"),
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),  # aiosmtpd's own use
]

PAGE = "/admin/mail/"
ADDRESS, PASSWORD = (each.decode() for each in smtp.LOGIN)


@pytest.fixture(autouse=True)
def _allows_loopback(settings):
    settings.ALLOWED_PRIVATE_NETWORKS = [ip_network("127.0.0.1")]


@pytest.fixture
def mailbox(request, tmp_path, monkeypatch):
    with smtp.mail_server(tmp_path, getattr(request, "param", "smtp+tls")) as running:
        monkeypatch.setenv("SSL_CERT_FILE", getattr(running, "authority", ""))
        running.port = int(running.url.rpartition(":")[2])
        yield running


def set_up(desk, mailbox, **changes):
    fields = {"address": ADDRESS, "password": PASSWORD, "host": "127.0.0.1", "port": mailbox.port}
    return desk.post(PAGE, fields | changes, follow=True)


def error_on(page):
    return words(parse(page).select_one(".errornote"))


def desk_of(organizer):
    client = Client()
    client.force_login(organizer)
    return client


def approve(desk):
    return desk.post(f"{PAGE}approve/{MailServer.objects.get().pk}/", follow=True)


def is_reset_emailed(mailbox):
    mailbox.messages.clear()
    password_reset.request("anna@example.org")
    sending.send_due("email")
    return any("/reset/key/" in each.get_content() for each in mailbox.messages)


@pytest.mark.parametrize("mailbox", ["smtp+tls", "smtp+ssl"], indirect=True)
def test_once_a_test_letter_has_gone_the_whole_club_sends_mail(desk, mailbox):
    anna = with_address("Anna", "anna@example.org")
    assert 'name="address"' not in Client().get("/accounts/signup/").text
    assert f"A test letter has gone to {ADDRESS}" in set_up(desk, mailbox).text
    assert 'name="address"' in Client().get("/accounts/signup/").text
    assert 'name="email"' in Client().get("/accounts/password/reset/").text
    assert "/accounts/email/" in desk_of(anna).get(reverse("settings")).text
    tell(anna)
    sending.send_due("email")
    assert [each["To"] for each in mailbox.messages] == [ADDRESS, "anna@example.org"]
    assert mailbox.messages[1]["From"].addresses[0].addr_spec == ADDRESS
    assert "http://testserver/rules/" in mailbox.messages[1].get_content()
    assert mailbox.sessions == [(True, True)] * 2
    assert is_reset_emailed(mailbox)


def test_the_sweep_sends_through_the_desks_mailbox(desk, mailbox, monkeypatch):
    monkeypatch.setattr(tasks, "enqueue_deliveries", sending.send_due)
    set_up(desk, mailbox)
    tell(with_address("Anna", "anna@example.org"))
    sweep.sweep()
    assert Delivery.objects.get().status == "sent"


def test_the_password_is_in_no_page_row_log_or_backup(desk, mailbox, caplog):
    seen = [set_up(desk, mailbox).text]
    quoted = base64.b64encode(f"\0{ADDRESS}\0{PASSWORD}".encode()).decode()
    mailbox.refusal = f"554 5.7.1 No, {PASSWORD}, AUTH PLAIN {quoted}"
    tell(with_address("Anna", "anna@example.org"))
    sending.send_due("email")
    seen += [set_up(desk, mailbox).text, desk.post(f"{PAGE}test/", follow=True).text]
    seen += [desk.get(path).text for path in ("/admin/", PAGE, "/admin/check/")]
    assert all("554 5.7.1 No" in page for page in seen[1:])
    seen += [caplog.text, *(str(list(each.objects.values())) for each in (MailServer, AuditEntry))]
    assert [text for text in seen if PASSWORD in text or quoted in text] == []
    backed_up = dict(zip(rows.fields_of(MailServer), next(rows.read(MailServer)), strict=True))
    assert (backed_up["address"], backed_up["encrypted_password"]) == (ADDRESS, "")


def test_bad_settings_say_why_and_leave_the_working_ones(desk, mailbox, settings, monkeypatch):
    set_up(desk, mailbox)
    before = list(MailServer.objects.values())
    assert "did not accept this address and password" in error_on(
        set_up(desk, mailbox, password="wrong")
    )
    assert "connection was refused" in error_on(set_up(desk, mailbox, port=free_port()))
    assert parse(set_up(desk, mailbox, password="")).select("#id_password_error")
    mailbox.refusal = "553 5.7.1 Sender address rejected: not owned by auth user"
    assert "will not send from this address" in error_on(set_up(desk, mailbox))
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate is not valid" in error_on(set_up(desk, mailbox))
    settings.EMAIL_TIMEOUT = 0.2
    with socket.create_server(("127.0.0.1", 0)) as silent:
        page = set_up(desk, mailbox, port=silent.getsockname()[1])
    assert "Hosting companies often block mail" in error_on(page)
    assert (list(MailServer.objects.values()), AuditEntry.objects.count()) == (before, 1)


@pytest.mark.parametrize("mailbox", ["smtp"], indirect=True)
def test_a_server_with_no_encryption_is_refused(desk, mailbox):
    assert "no encrypted sign-in" in error_on(set_up(desk, mailbox))
    assert (mailbox.messages, mail_server.is_on()) == ([], False)


def test_a_private_host_is_checked_at_every_connection(desk, mailbox, settings):
    set_up(desk, mailbox)
    settings.ALLOWED_PRIVATE_NETWORKS = []
    assert "private network" in error_on(set_up(desk, mailbox))
    tell(with_address("Anna", "anna@example.org"))
    sending.send_due("email")
    assert (len(mailbox.messages), failures.current().cause) == (1, Cause.PRIVATE_HOST)


@pytest.mark.parametrize(
    ("code", "reply", "cause"),
    [
        (534, "5.7.9 Application-specific password required.", Cause.APP_PASSWORD),
        (535, "5.7.0 NEOBHODIM parol prilozheniya / Application password is", Cause.APP_PASSWORD),
        (535, "5.7.8 This user does not have access rights to this service", Cause.NO_ACCESS),
        (535, "5.7.8 Error: authentication failed: Your message looks like spam.", Cause.SPAM),
        (454, "4.7.0 Too many login attempts", Cause.BUSY),
    ],
)
def test_a_refused_sign_in_is_told_apart_by_its_reply(code, reply, cause):
    error = smtplib.SMTPAuthenticationError(code, reply.encode())
    assert failures.explain(error, None).cause == cause


def test_a_common_service_needs_only_an_address_and_a_password():
    def form(address, **more):
        return MailboxForm({"address": address, "password": "abcd efgh"} | more)

    yandex, gmail = form("club@Yandex.RU"), form("club@gmail.com")
    assert (yandex.errors, yandex.login.host) == ({}, "smtp.yandex.ru")
    assert (gmail.errors, gmail.login.password) == ({}, "abcdefgh")
    assert providers.ports_to_try("smtp.yandex.ru", None) == [(465, True), (587, False)]
    assert list(form("club@example.org").errors) == ["host"]
    assert list(form("club@example.org", host="smtp://a.example:25").errors) == ["host"]
    assert list(form("club@bk.ru", password="пароль").errors) == ["password"]


@pytest.mark.parametrize("change", ["host", "secret key", "backup"])
def test_a_password_that_cannot_be_read_is_asked_for_again(desk, mailbox, settings, change):
    set_up(desk, mailbox)
    if change == "secret key":
        settings.SECRET_KEY = "another key, which is long enough to be one"
    else:
        changed = {"host": {"host": "localhost"}, "backup": {"encrypted_password": ""}}[change]
        MailServer.objects.update(**changed)
    desk = desk_of(Member.objects.get())
    tell(with_address("Anna", "anna@example.org"))
    sending.send_due("email")
    assert (len(mailbox.messages), mail_server.carries_links()) == (1, False)
    assert "must be typed again" in desk.get("/admin/").text
    set_up(desk, mailbox)
    sending.send_due("email")
    assert (Delivery.objects.get().status, failures.current()) == ("sent", None)


def test_links_into_accounts_wait_for_a_second_organizer(desk, organizer, mailbox):
    anna, boris = with_address("Anna", "anna@example.org"), member("Boris", role="organizer")
    desk_of(anna)
    anna.refresh_from_db()
    set_up(desk, mailbox)
    assert [(each.member, each.kind) for each in Notice.objects.all()] == [(boris, "mail_set_up")]
    assert "Another organizer must approve" in approve(desk).text
    assert (is_reset_emailed(mailbox), links.address_for(anna)) == (False, "")
    assert 'name="email"' not in Client().get("/accounts/password/reset/").text

    assert "wait for your approval" in desk_of(boris).get("/admin/").text
    approve(desk_of(boris))
    assert (is_reset_emailed(mailbox), links.address_for(anna)) == (True, "anna@example.org")
    logged = AuditEntry.objects.order_by("pk").values_list("organizer", "action")
    assert list(logged) == [(organizer.pk, "mail_set_up"), (boris.pk, "mail_approved")]


def test_an_approval_and_a_queued_link_do_not_pass_to_the_next_mailbox(desk, mailbox):
    with_address("Anna", "anna@example.org")
    second = desk_of(member("Boris", role="organizer"))
    set_up(desk, mailbox)
    seen = MailServer.objects.get().pk
    approve(second)
    password_reset.request("anna@example.org")
    set_up(desk, mailbox)
    assert "have just changed" in second.post(f"{PAGE}approve/{seen}/", follow=True).text
    sending.send_due("email")
    assert account_emails.stored().get().status == "dropped"


def test_trust_in_a_mailbox_follows_who_the_organizers_are(desk, organizer, mailbox):
    set_up(desk, mailbox)
    assert mail_server.carries_links()
    second = desk_of(member("Boris", role="organizer"))
    assert not mail_server.carries_links()
    approve(second)
    assert mail_server.carries_links()
    Member.objects.filter(pk=organizer.pk).update(role="member")
    assert "no longer an organizer" in approve(second).text
    assert not mail_server.carries_links()


def test_a_failed_test_stays_at_the_desk_until_one_passes(desk, mailbox):
    set_up(desk, mailbox)
    mailbox.refusal = "554 5.7.1 Message rejected under suspicion of SPAM"
    assert desk.post(f"{PAGE}test/", follow=True).text.count("took the letter for spam") == 1
    assert "took the letter for spam" in error_on(desk.get("/admin/"))
    mailbox.refusal = None
    desk.post(f"{PAGE}test/")
    assert failures.current() is None


def test_the_check_notices_that_a_club_with_no_public_address_has_moved(desk, mailbox):
    set_up(desk, mailbox)
    said = "links in letters lead to http://testserver"
    assert said not in desk.get("/admin/check/").text
    assert said in desk.get("/admin/check/", headers={"Host": "192.168.1.7:8000"}).text


def test_the_servers_own_setting_wins(desk, mailbox, settings, mailoutbox):
    set_up(desk, mailbox)
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://club.example"
    page = set_up(desk, mailbox)
    assert ("GORB_EMAIL_URL" in page.text, parse(page).select("[type=password]")) == (True, [])
    assert "Mail works" in desk.post(f"{PAGE}test/", follow=True).text
    assert (len(mailbox.messages), len(mailoutbox)) == (1, 1)


def test_disconnecting_forgets_the_password_and_the_unsent_letters(desk, mailbox):
    set_up(desk, mailbox)
    tell(with_address("Anna", "anna@example.org"))
    desk.post(f"{PAGE}off/")
    assert (mail_server.is_on(), mail_server.is_on(Club.get())) == (False, False)
    assert (MailServer.objects.count(), Delivery.objects.get().status) == (0, "dropped")


def test_closing_an_account_erases_the_mailbox_only_for_whoever_lent_it(desk, organizer, mailbox):
    set_up(desk, mailbox)
    closure.erase(member("Anna", email=ADDRESS), "Former 1")
    assert (mail_server.is_on(), ADDRESS in AuditEntry.objects.get().detail) == (True, True)
    organizer.email = ADDRESS
    closure.erase(organizer, "Former 2")
    assert (mail_server.is_on(Club.get()), AuditEntry.objects.get().detail) == (False, "")


def test_a_new_mailbox_is_logged_with_the_old_one_and_no_password(desk, organizer, mailbox):
    set_up(desk, mailbox)
    set_up(desk, mailbox, address="new@example.org", username=ADDRESS)
    server = f"127.0.0.1:{mailbox.port}"
    edit = AuditEntry.objects.latest("pk")
    assert edit.changes == f"Mail\t{server}, {ADDRESS}\t{server}, new@example.org"
    organizer.email = ADDRESS
    closure.erase(organizer, "Former")
    assert ADDRESS not in str(AuditEntry.objects.values())


def test_a_restore_over_the_same_club_keeps_its_present_mailbox(desk, mailbox):
    set_up(desk, mailbox, address="old@club.example", username=ADDRESS)
    with lost():
        set_up(desk, mailbox)
    assert (Club.get().mail_server.address, mail_server.carries_links()) == (ADDRESS, True)
