"""Every link in the manual, and every page that the code names, leads somewhere."""

import re
from pathlib import Path

import pytest

from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCES = (
    *("accounts", "banks", "benchmarks", "chat", "coach", "deploy", "examples", "games"),
    *("core", "gorbclub", "scripts", "templates", "tournaments"),
)


def prose(page: Path) -> str:
    return re.sub("```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall("^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    names = [page.relative_to(ROOT).as_posix() for page in others]
    assert [name for name in names if f"({name})" not in prose(readme)] == []


def test_every_page_that_the_code_names_exists():
    files = [file for folder in SOURCES for file in (ROOT / folder).rglob("*")]
    named = {
        name.decode()
        for file in files
        if file.is_file() and file.suffix != ".pyc"
        for name in re.findall(rb"docs/[\w/-]+\.md", file.read_bytes())
    }
    assert "docs/hosts/hosting.md" in named
    assert [name for name in named if not (ROOT / name).exists()] == []
