import pytest
from django.test import Client
from django.urls import reverse

from tests.support.control import control
from tests.support.html import parse, words
from tournaments.control_room import seating
from tournaments.entries import registration

pytestmark = pytest.mark.django_db


def sheets(client, path):
    return parse(client.get(path)).select_one("#sheets")


@pytest.mark.parametrize("sheet", ["tables", "names", "scores"])
def test_only_an_organizer_can_print_a_held_round(begin, people, desk, organizer, sheet):
    cup = begin(is_in_person=True, previews_seating=True)
    path, player = reverse(f"print_{sheet}", args=[cup.pk]), Client()
    player.force_login(people[0])
    assert path in desk.get(control(cup)).text
    printed = sheets(desk, path)
    assert all(text in words(printed) for text in ("Round 1", "Table 2", "Clara"))
    for other in (player, Client()):
        assert "No round is seated yet." in words(sheets(other, path))

    seating.release(seating.held_round(cup), organizer)
    assert words(printed.select_one(".held").extract()).endswith("start the round.")
    assert printed.find_all(recursive=False) == sheets(player, path).find_all(recursive=False)


def test_a_seating_that_must_be_drawn_again_is_not_printed(begin, people, desk):
    cup = begin(is_in_person=True, previews_seating=True)
    registration.retire(cup.pk, people[0].player)
    printed = words(sheets(desk, reverse("print_tables", args=[cup.pk])))
    assert ("Draw again." in printed, "Table 1" in printed) == (True, False)
