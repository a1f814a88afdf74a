import re

import pytest
from django.core.management import get_commands

from gorbclub import cli


def test_the_usage_lists_each_of_our_commands_and_the_two_of_djangos_that_a_host_needs():
    ours = {name for name, app in get_commands().items() if app == "gorbclub"}
    assert set(re.findall(r"^  (\w+) ", cli.USAGE, re.MULTILINE)) == ours | {"check", "migrate"}


@pytest.mark.parametrize(
    ("command", "ours"),
    [
        ("createsuperuser", "gorbclub setup_link"),
        ("changepassword", "gorbclub member NAME --password-link"),
        ("clearsessions", "gorbclub nightly"),
    ],
)
def test_djangos_commands_that_go_round_the_services_name_ours(monkeypatch, command, ours):
    monkeypatch.setattr("sys.argv", ["gorbclub", command])
    with pytest.raises(SystemExit, match=ours):
        cli.main()
