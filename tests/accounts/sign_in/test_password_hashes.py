"""Passwords are stored with Argon2id, and those that 1.0.0 stored go on working."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import argon2
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.test import Client
from django.utils import timezone

from accounts import membership
from accounts.models import Application, Member
from accounts.sign_in import hashers, tokens
from gorbclub import settings as real_settings
from tests.accounts.sign_in.test_signing_in import sign_in, sign_up
from tests.support.club import PASSWORD, fresh

pytestmark = pytest.mark.django_db

OLD = "pbkdf2_sha256"


@pytest.fixture(autouse=True)
def hashed(settings, monkeypatch):
    """The club's real hashers, and a count of the hashes that each has worked out."""
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 1000)
    counts = Counter()

    def count(hasher, method):
        work = getattr(hasher, method)

        def counted(*arguments):
            counts[hasher.algorithm] += 1
            return work(*arguments)

        monkeypatch.setattr(hasher, method, counted)

    count(hashers.Argon2Hasher, "encode")
    count(hashers.Argon2Hasher, "verify")
    count(PBKDF2PasswordHasher, "encode")  # which it also verifies with
    return counts


def old_member(name):
    person = membership.create_member(name)
    Member.objects.filter(pk=person.pk).update(password=make_password(PASSWORD, hasher=OLD))
    return fresh(person)


def is_signed_in(client):
    return client.get("/notices/").status_code == 200


def test_signing_up_and_in_each_cost_one_hash_at_owasps_settings(client, hashed):
    sign_up(client, "Anna")
    assert Member.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert hashed == {"argon2": 1}
    assert sign_in(Client(), "Anna").status_code == 302
    assert hashed == {"argon2": 2}


def test_an_old_hash_signs_in_and_is_replaced(client):
    anna = old_member("Anna")
    sign_in(client, "Anna")
    assert fresh(anna).password.startswith("argon2$")
    assert is_signed_in(client)
    assert sign_in(Client(), "Anna").status_code == 302


def test_signing_in_on_a_second_device_leaves_the_first_signed_in(client):
    laptop = Client()
    laptop.force_login(old_member("Anna"))
    sign_in(client, "Anna")
    assert is_signed_in(client)
    assert is_signed_in(laptop)


def test_confirming_with_an_old_hash_does_not_sign_out(client):
    client.force_login(anna := old_member("Anna"))
    assert client.post("/accounts/reauthenticate/", {"password": PASSWORD}).status_code == 302
    assert is_signed_in(client)
    assert fresh(anna).password.startswith(OLD)


def test_the_hash_that_a_programs_sockets_hold_on_to_is_kept(client):
    tokens.create(anna := old_member("Anna"), "bot")
    anna.tokens.update(used_at=timezone.now())
    sign_in(client, "Anna")
    assert fresh(anna).password.startswith(OLD)


@pytest.mark.parametrize("has_first_finished", [False, True])
def test_two_sign_ins_that_overlap_a_rehash_both_last(client, has_first_finished):
    first = old_member("Anna")
    second = Member.objects.get(pk=first.pk)
    assert first.check_password(PASSWORD)
    if has_first_finished:
        Client().force_login(first)
    assert second.check_password(PASSWORD)
    client.force_login(second)
    assert is_signed_in(client)


def test_rehashing_does_not_bring_back_a_password_that_was_changed_meanwhile():
    anna = old_member("Anna")
    Member.objects.update(password=make_password("a newer one"))
    assert anna.check_password(PASSWORD)
    assert anna.password.startswith(OLD)  # or its session would outlast the change
    assert fresh(anna).check_password("a newer one")


@pytest.mark.parametrize("has_old_hashes", [False, True])
def test_a_wrong_password_costs_the_same_hashes_for_any_name(hashed, has_old_hashes):
    membership.create_member("New", PASSWORD)
    membership.create_member("Walk-in")
    Application.objects.create(name="Applicant", password=make_password(PASSWORD))
    membership.create_member("Linked").handovers.create(
        organizer=membership.create_member("Ольга", role="organizer"),
        password=make_password(PASSWORD, hasher=OLD if has_old_hashes else "default"),
        is_email_confirmed=False,
    )
    names = ["Nobody", "New", "Walk-in", "Applicant", "Linked"]
    if has_old_hashes:
        names.append(old_member("Old").username)
    for name in names:
        hashed.clear()
        assert "Wrong name or password" in sign_in(Client(), name, "wrong").text
        assert hashed == Counter({"argon2": 2, OLD: has_old_hashes}), name


def test_a_crowds_hashes_share_two_threads_and_so_their_memory(monkeypatch):
    threads, hash_secret = set(), argon2.low_level.hash_secret

    def noted(*arguments, **options):
        threads.add(threading.current_thread())
        return hash_secret(*arguments, **options)

    monkeypatch.setattr(argon2.low_level, "hash_secret", noted)
    with ThreadPoolExecutor(8) as crowd:
        assert len(set(crowd.map(make_password, [PASSWORD] * 8))) == 8
    assert 1 <= len(threads) <= 2
