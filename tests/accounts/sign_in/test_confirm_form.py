"""The pages that ask a member to confirm who they are."""

import pytest

from accounts import membership
from accounts.models import Token
from accounts.sign_in import forms, tokens
from tests.support.club import PASSWORD, fresh, member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/accounts/tokens/", "/accounts/bot/", "/accounts/close/"])
def test_even_a_right_password_is_checked_only_so_often(client, clock, monkeypatch, path):
    monkeypatch.setattr(forms, "MAX_CONFIRMATIONS", (1, 60))
    client.force_login(anna := member("Anna"))
    typed = {"purpose": "bot", "password": PASSWORD}
    assert tokens.PREFIX in client.post("/accounts/tokens/", typed, follow=True).text
    assert "Wait a minute" in client.post(path, typed).text
    assert (fresh(anna).is_active, fresh(anna).player.is_program) == (True, False)


def test_a_member_with_no_password_confirms_a_token_with_their_name(client):
    client.force_login(membership.create_member("Anna"))
    for name, made in (("Boris", False), ("anna", True)):
        client.post("/accounts/tokens/", {"purpose": "bot", "name": name})
        assert Token.objects.exists() == made
