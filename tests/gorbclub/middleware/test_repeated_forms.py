import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user
from django.http import HttpResponse, HttpResponseRedirect
from django.test import Client
from redis import RedisError

from accounts.models import Club, Invitation, Member, Token
from accounts.signup import invitations
from gorbclub.middleware import repeated_forms
from tests.support.club import PASSWORD, member
from tests.support.desk import form_values

SIGN_UP, INVITE = "/accounts/signup/", "/admin/accounts/invitation/add/"


@pytest.fixture
def phone(db):
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_signing_up_twice_by_a_one_use_invitation_signs_in(phone, organizer, first_answer_arrived):
    Club.objects.update(joining="invitation")
    phone.get(invitations.invite("Vera", 1, 7, organizer).path)
    form = form_values(phone, SIGN_UP) | {"username": "Vera", "password1": PASSWORD}
    before = deepcopy(phone.cookies)
    phone.post(SIGN_UP, form)
    if not first_answer_arrived:
        phone.cookies = before
    assert "Welcome to the club" in phone.post(SIGN_UP, form, follow=True).text
    assert get_user(phone) == Member.objects.get(username="Vera")


def test_another_browser_that_sends_the_same_form_is_not_given_the_session(phone):
    member("Anna")
    form = form_values(phone, "/accounts/login/") | {"login": "Anna", "password": PASSWORD}
    assert "sessionid" in phone.post("/accounts/login/", form).cookies
    refused = Client(enforce_csrf_checks=True).post("/accounts/login/", form)
    assert (refused.status_code, "sessionid" in refused.cookies) == (403, False)


def test_two_taps_make_one_token_and_still_show_it(phone):
    phone.force_login(member("Anna"))
    form = form_values(phone, "/accounts/tokens/") | {"purpose": "bot", "password": PASSWORD}
    pages = [phone.post("/accounts/tokens/", form, follow=True).text for _ in range(2)]
    first, second = (re.findall(r"gorb_[\w-]{43}", page) for page in pages)
    assert (len(first), second, Token.objects.count()) == (1, first, 1)


def test_a_form_counts_again_with_other_answers_from_a_new_page_or_much_later(clock, desk):
    def invitations_after(form):
        desk.post(INVITE, form)
        return Invitation.objects.count()

    form = form_values(desk, INVITE) | {"note": "Vera"}
    assert [invitations_after(form), invitations_after(form)] == [1, 1]
    assert invitations_after(form | {"note": "Yuri"}) == 2
    assert invitations_after(form_values(desk, INVITE) | {"note": "Vera"}) == 3
    clock.shift(repeated_forms.CACHE_TIMEOUT + 1)
    assert invitations_after(form) == 4


@pytest.mark.parametrize(
    ("answer", "handled"), [(HttpResponseRedirect("/done/"), 1), (HttpResponse(status=503), 2)]
)
def test_a_repeat_waits_for_the_first_and_is_handled_only_if_that_fails(
    rf, monkeypatch, answer, handled
):
    is_waiting, seen = threading.Event(), []
    monkeypatch.setattr(repeated_forms, "time", SimpleNamespace(sleep=lambda _: is_waiting.set()))

    def view(request):
        seen.append(request)
        assert is_waiting.wait(60)
        return answer

    site = repeated_forms.RepeatedFormsMiddleware(view)
    taps = [rf.post("/form/", {"csrfmiddlewaretoken": "t"}) for _ in range(2)]
    with ThreadPoolExecutor(2) as threads:
        answers = [each.status_code for each in threads.map(site, taps)]
    assert (answers, len(seen)) == ([answer.status_code] * 2, handled)


def test_forms_still_work_while_the_cache_is_down(rf, monkeypatch):
    def down(*_):
        raise RedisError

    monkeypatch.setattr(repeated_forms, "cache", SimpleNamespace(add=down, set=down))
    site = repeated_forms.RepeatedFormsMiddleware(lambda request: HttpResponseRedirect("/done/"))
    assert site(rf.post("/form/", {"csrfmiddlewaretoken": "t"})).url == "/done/"
