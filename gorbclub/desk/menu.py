"""The pages that the desk's home links to. The busiest are in the header instead."""

from typing import NamedTuple

from django.apps import apps
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from gorbclub.desk.first_steps import house_rules_url


class Link(NamedTuple):
    title: str
    url: str


def usual() -> list[Link]:
    return [
        _list("tournaments.series"),
        _list("tournaments.season"),
        _list("accounts.newsitem"),
        _list("accounts.invitation"),
        _list("accounts.club"),
        _list("accounts.auditentry"),
    ]


def rare() -> list[Link]:
    return [
        Link(_("Import members"), reverse("spreadsheets:import")),
        Link(_("Link for the group"), reverse("admin:group_link")),
        _list("accounts.application"),
        _list("chat.report"),
        Link(_("Past results"), reverse("spreadsheets:results")),
        _list("tournaments.rating"),
        _list("tournaments.ruling"),
        _list("tournaments.keptapart"),
        _list("accounts.about"),
        Link(_("House rules"), house_rules_url()),
        Link(_("Mail"), reverse("admin:mail")),
        Link(_("Group chats"), reverse("admin:group_chats")),
        # Tournaments' antes would bury the rest.
        _list("banks.transfer", source__currency__exact="club"),
        Link(_("Server check"), reverse("server_check")),
    ]


def _list(model: str, **query: str) -> Link:
    title = capfirst(str(apps.get_model(model)._meta.verbose_name_plural))
    return Link(title, reverse(f"admin:{model.replace('.', '_')}_changelist", query=query))
