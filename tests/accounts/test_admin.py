import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import address
from accounts.models import AuditEntry
from tests.support.club import chips, fresh, member, table_of


def page(person, name):
    return f"/admin/accounts/member/{person.pk}/{name}/"


def test_search_finds_cyrillic_in_any_case(desk):
    member("Ёжик")
    assert "Ёжик" in desk.get("/admin/accounts/member/", {"q": "ёж"}).text


def test_chips_are_given_once_and_the_member_sees_why(desk):
    anna = member("Anna")
    for _ in range(2):
        desk.post(page(anna, "chips"), {"amount": 50, "reason": "Brought <tea>", "token": "t"})
    assert (chips(anna), AuditEntry.objects.count()) == (1050, 1)
    assert (
        "Brought &lt;tea&gt;" in desk.get(f"/admin/banks/transfer/statement/{anna.player_id}/").text
    )
    desk.force_login(anna)
    assert "Brought &lt;tea&gt;" in desk.get("/statement/").text


def test_more_than_a_wallet_holds_cannot_be_taken(desk):
    anna = member("Anna")
    response = desk.post(page(anna, "chips"), {"amount": -1001, "reason": "Oops", "token": "t"})
    assert ("Not enough chips" in response.text, chips(anna)) == (True, 1000)


def test_a_password_link_works_once(desk):
    anna, phone = member("Anna"), Client()
    link = desk.post(page(anna, "reset-link")).context["link"]
    phone.post(phone.get(link).url, {"password1": "new горб 77", "password2": "new горб 77"})
    assert fresh(anna).check_password("new горб 77")
    assert Client().get(link).context["token_fail"]


def test_an_organizer_has_no_power_over_another(desk):
    other = member("Paul", role="organizer")
    assert "another organizer" in desk.post(page(other, "reset-link")).text
    assert desk.post(page(other, "change"), {"role": "member"}).status_code == 403
    assert fresh(other).is_organizer


def test_a_member_can_be_promoted_or_suspended(desk):
    anna, boris = member("Anna"), member("Борис")
    desk.post(page(anna, "change"), {"role": "organizer", "is_active": "on"})
    desk.post(page(boris, "change"), {"role": "member"})
    assert (fresh(anna).is_organizer, fresh(boris).is_active) == (True, False)


def test_the_last_organizer_stays(desk, organizer):
    response = desk.post(page(organizer, "change"), {"role": "member"}, follow=True)
    assert "at least one organizer" in response.text
    assert fresh(organizer).is_organizer


def test_the_servers_owner_can_do_what_organizers_cannot(organizer, capsys):
    other = member("Paul", role="organizer")
    call_command("member", "paul", role="member", password_link=True)
    assert not fresh(other).is_organizer
    assert "/accounts/password/reset/key/" in capsys.readouterr().out
    with pytest.raises(CommandError, match="No member"):
        call_command("member", "Nobody")


def test_the_member_list_cannot_be_filtered_by_password(desk):
    assert desk.get("/admin/accounts/member/?password__startswith=m").status_code == 400
    assert desk.get("/admin/accounts/member/?role__exact=member").status_code == 200


def test_a_link_made_for_a_member_dies_when_they_become_an_organizer(desk):
    anna = member("Anna")
    link = desk.post(page(anna, "reset-link")).context["link"]
    desk.post(page(anna, "change"), {"role": "organizer", "is_active": "on"})
    assert Client().get(link).context["token_fail"]


def test_a_link_made_at_the_server_itself_has_the_address_for_phones(desk, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    address.remember("http://club.test:8000")
    response = desk.post(page(member("Anna"), "reset-link"), HTTP_HOST="127.0.0.1:8000")
    assert response.context["link"].startswith("http://club.test:8000/accounts/")


@pytest.mark.parametrize("path", ["/admin/", "/admin/accounts/member/"])
def test_the_desk_calls_an_organizer_to_her_table(desk, organizer, path):
    table = table_of([organizer, member("Anna")])
    assert f'<a href="{table.get_absolute_url()}">You have a seat' in desk.get(path).text
