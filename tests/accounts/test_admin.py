import pytest
from django.core.management import CommandError, call_command

from accounts import public_url
from accounts.models import AuditEntry
from tests.support.club import chips, fresh, member, table_of
from tests.support.html import parse, words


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


@pytest.mark.parametrize("action", ["suspend", "step-down"])
def test_an_organizer_has_no_power_over_another(desk, action):
    other = member("Paul", role="organizer")
    assert "another organizer" in desk.post(page(other, action), {"reason": "Rival"}).text
    assert fresh(other).is_organizer


@pytest.mark.parametrize("role", ["member", "organizer"])
def test_an_organizer_can_change_nobodys_email(desk, role):
    other = member("Paul", role=role, email="paul@club.test")
    assert desk.post(page(other, "change"), {"email": "olga@club.test"}).status_code == 403
    assert fresh(other).email == "paul@club.test"


def test_a_member_can_be_promoted(desk):
    anna = member("Anna")
    desk.post(page(anna, "promote"))
    assert fresh(anna).is_organizer


def test_a_suspension_needs_a_reason_which_is_kept_and_can_be_lifted(desk):
    boris = member("Борис")
    desk.post(page(boris, "suspend"), {"reason": " "})
    assert fresh(boris).is_active
    for _ in range(2):
        response = desk.post(page(boris, "suspend"), {"reason": "Rude"}, follow=True)
    assert (fresh(boris).is_active, AuditEntry.objects.get().reason) == (False, "Rude")
    assert "Suspended: Rude" in response.text
    desk.post(page(boris, "restore"))
    assert fresh(boris).is_active


def test_the_last_organizer_stays(desk, organizer):
    assert "at least one organizer" in desk.post(page(organizer, "step-down")).text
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


def test_a_link_made_at_the_server_itself_has_the_address_for_phones(desk, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    public_url.remember("http://club.test:8000")
    made = desk.post(f"/admin/door/{member('Anna').pk}/link/")
    response = desk.get(made.url, HTTP_HOST="127.0.0.1:8000")
    assert response.context["link"].startswith("http://club.test:8000/accounts/")


@pytest.mark.parametrize("path", ["/admin/", "/admin/accounts/member/"])
def test_the_desk_calls_an_organizer_to_their_table(desk, organizer, path):
    table = table_of([organizer, member("Anna")])
    links = parse(desk.get(path)).find_all("a", href=table.get_absolute_url())
    assert any(words(link).startswith("You have a seat") for link in links)


def test_the_desks_pages_all_lead_back_to_it_by_one_name(desk, organizer):
    members = "/admin/accounts/member/"
    statement = f"/admin/banks/transfer/statement/{organizer.player_id}/"
    for path in (members, f"{members}{organizer.pk}/change/", statement, "/admin/door/"):
        first = parse(desk.get(path)).select_one(".breadcrumbs a")
        assert (first["href"], first.text) == ("/admin/", "Organizer's desk")
