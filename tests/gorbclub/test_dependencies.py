"""An install that ignores constraints.txt, as pipx does, must still get what was tested."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LISTS = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
REQUIREMENTS = [Requirement(line) for each in LISTS for line in each]
PINS = [line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines()]
TESTED = {canonicalize_name(pin[0]): Version(pin[1]) for pin in PINS if len(pin) == 2}


@pytest.mark.parametrize(
    "requirement", [each for each in REQUIREMENTS if each.name != PROJECT["name"]], ids=str
)
def test_a_dependency_allows_only_the_major_version_that_was_tested(requirement):
    """Below 1.0, it is the second number that may break things."""
    tested = TESTED[canonicalize_name(requirement.name)]
    major, minor = tested.major, tested.minor
    if major:
        others = [f"{major - 1}.9999", f"{major + 1}", f"{major + 99}"]
    else:
        others = [f"0.{minor - 1}.9999", f"0.{minor + 1}", "1"]
    assert tested in requirement.specifier
    assert list(requirement.specifier.filter(others)) == []
