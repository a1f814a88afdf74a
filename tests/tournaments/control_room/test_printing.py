import pytest
from django.test import Client
from django.urls import reverse

from tests.support.control import control
from tournaments.control_room import seating
from tournaments.entries import registration

pytestmark = pytest.mark.django_db


def sheets(client, path):
    return client.get(path).text.partition('id="sheets"')[2].partition("</main>")[0]


@pytest.mark.parametrize("sheet", ["tables", "names", "scores"])
def test_only_an_organizer_can_print_a_held_round(begin, people, desk, organizer, sheet):
    cup = begin(is_in_person=True, previews_seating=True)
    path, player = reverse(f"print_{sheet}", args=[cup.pk]), Client()
    player.force_login(people[0])
    assert path in desk.get(control(cup)).text
    printed = sheets(desk, path)
    assert ("Round 1" in printed, "Table 2" in printed, "Clara" in printed) == (True, True, True)
    for other in (player, Client()):
        assert "No round is seated yet." in sheets(other, path)

    seating.release(seating.held_round(cup), organizer)
    assert printed.partition("release it.</p>")[2].strip() in sheets(player, path)


def test_a_seating_that_must_be_drawn_again_is_not_printed(begin, people, desk):
    cup = begin(is_in_person=True, previews_seating=True)
    registration.retire(cup.pk, people[0].player)
    printed = sheets(desk, reverse("print_tables", args=[cup.pk]))
    assert ("Draw again." in printed, "Table 1" in printed) == (True, False)
