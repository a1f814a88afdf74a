from django.contrib import admin
from django.test import Client
from django.urls import reverse

from tests.support.html import parse, words
from tests.support.whole_club import WholeClub

OWN_PAGES = {"club", "about", "application"}


def test_every_list_labels_each_value_for_a_phone(clock, db):
    client = Client()
    client.force_login(WholeClub(clock).organizer)
    reverse("admin:index")  # loading the routes registers the last of the models
    for model in admin.site._registry:
        if (name := model._meta.model_name) in OWN_PAGES:
            continue
        page = parse(client.get(reverse(f"admin:{model._meta.app_label}_{name}_changelist")))
        headings = [words(each).rstrip(" ↑↓") for each in page.select("#result_list thead tr > *")]
        rows = page.select("#result_list tbody tr")
        assert rows, name
        for row in rows:
            for heading, cell in zip(headings, row.select(":scope > *"), strict=True):
                assert words(cell) != "-", name
                assert cell.get("data-label") == (heading if words(cell) else None), name
