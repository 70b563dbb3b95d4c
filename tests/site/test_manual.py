"""The manual's links lead somewhere, and it keeps no page or picture that nothing shows."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

TOP = Path(__file__).parents[2]
PAGES = {
    path: MarkdownIt("js-default", {"html": True}).render(path.read_text(encoding="utf-8"))
    for path in [TOP / "README.md", TOP / "CHANGELOG.md", *TOP.glob("docs/*.md")]
}


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*)</h\d>", PAGES[page])
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", one).lower().replace(" ", "-") for one in headings}


def links():
    for page, html in PAGES.items():
        for path, anchor in re.findall(r'<\w+ (?:href|src)="(?!http)([^"#]*)#?([^"]*)"', html):
            yield page.name, (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_somewhere():
    broken = [
        f"{page}: {target.name}#{anchor}"
        for page, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_every_page_and_picture_is_linked():
    assert set(TOP.glob("docs/**/*.*")) <= {target for _, target, _ in links()}
