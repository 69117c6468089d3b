"""Every link to a page of the docs, from another page or from the code, leads somewhere."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
MARKDOWN = MarkdownIt().enable("table")


def links_on(page):
    parts = [part for block in MARKDOWN.parse(page.read_text("utf-8")) for part in block.children or ()]
    targets = [part.attrs.get("href") or part.attrs.get("src") for part in parts]
    return [target for target in targets if target and not target.startswith("https://")]


def anchors_on(page):
    """As GitHub makes them from headings."""
    blocks = MARKDOWN.parse(page.read_text("utf-8"))
    headings = [blocks[i + 1].content for i, block in enumerate(blocks) if block.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_on(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_on_a_page_lead_somewhere(page):
    assert [link for link in links_on(page) if not leads_somewhere(link, page)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_on(PAGES[0])}
    assert [page.name for page in PAGES[1:] if page not in linked] == []


def test_pages_that_the_code_names_exist():
    files = [ROOT / name for name in ("compose.yaml", "Dockerfile", "Makefile", ".env.example")]
    files += ROOT.glob("deploy/*.service")
    for folder in ("bot", "cogs", "db", "benchmarks", "deploy"):
        files += (ROOT / folder).rglob("*.py")
    named = {
        link for file in files for link in re.findall(r"docs/[\w-]+\.md[#\w-]*", file.read_text("utf-8"))
    }
    assert named
    assert [link for link in named if not leads_somewhere(link, PAGES[0])] == []
