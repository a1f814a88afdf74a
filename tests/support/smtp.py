"""A real mail server on loopback, and members whose address is confirmed."""

import email
import email.policy
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from accounts.emails import addresses
from tests.support.club import member
from tests.support.server import free_port

LOGIN = (b"club@club.example", b"p@ss word")
LOGIN_IN_URL = "club%40club.example:p%40ss%20word"


def with_address(name, address):
    person = member(name)
    addresses.set_address(person, address, is_confirmed=True)
    return person


class Mailbox:
    def __init__(self):
        self.messages, self.sessions = [], []
        self.refusal = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refusal:
            return self.refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.sessions.append((is_encrypted, bool(session.authenticated)))
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"


@contextmanager
def mail_server(directory, scheme="smtp", certified_as="127.0.0.1"):
    """Its `url` is for `GORB_EMAIL_URL`, and its `authority` for `SSL_CERT_FILE`."""
    mailbox, port, options = Mailbox(), free_port(), {}
    mailbox.url = f"smtp://127.0.0.1:{port}"
    if scheme != "smtp":
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified_as).configure_cert(context)
        mailbox.authority = str(directory / "authority.pem")
        authority.cert_pem.write_to_path(mailbox.authority)
        mailbox.url = f"{scheme}://{LOGIN_IN_URL}@127.0.0.1:{port}"
        options = {
            "smtp+tls": {"tls_context": context, "require_starttls": True, "auth_required": True},
            "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
        }[scheme] | {"authenticator": _check_login}
    controller = Controller(mailbox, "127.0.0.1", port, server_hostname="mail.example", **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


def _check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == LOGIN, handled=False)
