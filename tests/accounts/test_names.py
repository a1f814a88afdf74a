"""Which letters a name may have, and what a search finds."""

import pytest
from django.core.exceptions import ValidationError

from accounts import names
from accounts.alphabet import alphabetical
from tests.support.club import member

SEARCHES = ["/admin/accounts/member/", "/admin/door/"]


@pytest.mark.parametrize("name", ["Ștefan Țiț", "Trần Thị Hương", "Əli Həsən", "Lǚ Ǎi"])
def test_latin_letters_with_any_accents_are_latin_letters(name):
    names.validate_name(name)


@pytest.mark.parametrize("name", ["Aǀex", "Ɩvan", "Οlga"])
def test_a_sign_that_only_looks_like_a_letter_is_refused(name):
    with pytest.raises(ValidationError):
        names.validate_name(name)


@pytest.mark.parametrize(("one", "other"), [("Əсет", "Әсет"), ("Ștefan", "Ştefan")])
def test_accented_letters_that_look_alike_are_one_name(one, other):
    assert names.name_key(one) == names.name_key(other)


def test_the_keys_that_earlier_versions_stored_still_hold():
    assert [names.name_key(name) for name in ("Әсет", "Şţ", "Ќe")] == ["әcet", "şţ", "ќe"]


def test_accented_letters_are_filed_with_plain_ones():
    in_order = ["Ẩn", "Bo", "Əli", "Fay", "Ștefan", "Tom"]
    assert sorted(set(in_order), key=alphabetical) == in_order


@pytest.mark.parametrize("page", SEARCHES)
def test_a_search_takes_every_apostrophe_for_any_other(desk, page):
    member("straight", full_name="Kit O'Neil")
    member("curly", full_name="Ann O’Neil")
    member("Sam ONeil")
    for search in ("o'neil", "O’Neil", "oʼneil"):
        found = desk.get(page, {"q": search}).text
        assert all(name in found for name in ("straight", "curly", "Sam ONeil")), search
    assert "Sam ONeil" not in desk.get(page, {"q": "’"}).text


@pytest.mark.parametrize("page", SEARCHES)
def test_an_organizer_finds_a_member_by_email(desk, page):
    member("Zinaida", email="quiet.fox@example.org")
    for search in (" Quiet.Fox@example.org ", "quiet", "fox@", "example.org"):
        assert "Zinaida" in desk.get(page, {"q": search}).text, search
    # The first letters of a name must not bring up everybody who shares a mail service.
    assert "Zinaida" not in desk.get(page, {"q": "ex"}).text


def test_a_member_finds_nobody_by_email(client, db):
    client.force_login(member("Anna"))
    member("Zinaida", email="quiet.fox@example.org")
    assert "Zinaida" in client.get("/api/v1/players/", {"name": "zina"}).text
    assert "Zinaida" not in client.get("/api/v1/players/", {"name": "quiet.fox@example.org"}).text
