"""What docs/interfaces.md calls public is still there, under the same name."""

import re

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import is_valid_path
from django.utils import timezone

from core.metrics import REGISTRY
from gorbclub.models import NightlyRun
from gorbclub.ops.monitoring import metrics
from tests.support.server import ROOT

LINES = (ROOT / "tests/gorbclub/public_surface.txt").read_text().splitlines()
EXAMPLES = {"id": "1", "number": "1", "code": "abc", "token": "a-b"}


def promised(kind: str) -> set[str]:
    names = {line.partition(" ")[2] for line in LINES if line.startswith(f"{kind} ")}
    assert names
    return names


def manual(page: str) -> str:
    return (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")


def test_every_public_address_leads_to_a_page():
    pages = promised("page")
    assert [page for page in pages if not is_valid_path(page.format(**EXAMPLES))] == []
    assert [page for page in pages if f"`{page}`" not in manual("interfaces")] == []


def test_the_settings_are_the_public_ones():
    files = [ROOT / "gorbclub/settings.py", ROOT / "gorbclub/config/environment.py"]
    read = {name for file in files for name in re.findall(r'"(GORB_\w+)"', file.read_text())}
    assert read == promised("setting")
    assert read == set(re.findall(r"^\| `(GORB_\w+)`", manual("hosts/hosting"), re.MULTILINE))


@pytest.mark.django_db
def test_the_metrics_are_the_public_ones(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    now = timezone.now()
    NightlyRun.objects.create(due_at=now, verified_at=now, backed_up_at=now)
    shown = set()
    for family in [*metrics.collect(), *REGISTRY.collect()]:
        labels = {label for sample in family.samples for label in sample.labels} - {"le"}
        name = family.name + "_total" * (family.type == "counter")
        if name.startswith("gorbclub_"):
            shown.add(" ".join([name, *sorted(labels)]))
    assert shown == promised("metric")


def flags(command: BaseCommand) -> set[str]:
    return set(re.findall(r"--[\w-]+", command.create_parser("gorbclub", "").format_usage()))


def test_the_commands_and_their_flags_are_the_public_ones():
    found = {
        " ".join([name, *sorted(flags(load_command_class(app, name)) - flags(BaseCommand()))])
        for name, app in get_commands().items()
        if app == "gorbclub"
    }
    assert found == promised("command")
