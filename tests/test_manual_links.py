"""Every link and picture in the README, the changelog and the manual leads to a file, and to a heading in it."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tests.servers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
LINKS = ("link", "image")


def nodes_of(page: Path) -> list[SyntaxTreeNode]:
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return list(SyntaxTreeNode(tokens).walk())


def links_in(page: Path) -> list[str]:
    addresses = (str(node.attrs.get("href") or node.attrs["src"]) for node in nodes_of(page) if node.type in LINKS)
    return [address for address in addresses if "://" not in address]


def anchors_in(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = (node.children[0].content for node in nodes_of(page) if node.type == "heading")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


def test_every_link_leads_somewhere():
    assert [(page.name, link) for page in PAGES for link in links_in(page) if not leads_somewhere(page, link)] == []


def test_the_readme_links_to_every_page():
    linked = {link.partition("#")[0] for link in links_in(ROOT / "README.md")}
    assert {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")} <= linked
