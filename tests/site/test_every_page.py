"""Opens every page and dialog in Chromium: axe-core finds nothing, and nothing scrolls sideways.

Each page gets one system, one theme and one width, and must also fit the narrowest. With
EVERY_PAGE=all it gets every system, theme and width, with all of its sections unfolded.
"""

import json
import os
import re
from dataclasses import dataclass
from itertools import product

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from combat.rules.registry import SYSTEMS
from tests.browser.table import Campaign, signed_in
from tests.plumbing import HOST
from tests.site.showcase import LONG, ODD

IN_FULL = os.environ.get("EVERY_PAGE") == "all"
WIDTHS = (360, 390, 768, 1440)
LOOKS = list(product(WIDTHS, ("dark", "light")))
PART = re.compile(r'<(\w+)(?:[^>]* class="([^"]*)")?')
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# What lies behind a dialog is inert, and has a visit of its own.
AXE = """async tags => (await axe.run(
    document.querySelector("dialog[open]") ?? document,
    {runOnly: tags, resultTypes: ["violations"], preload: false},
)).violations.map(({id, nodes: [node]}) => `${id} at ${node.target}: ${node.failureSummary}`)"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(
    ".tabs, #desk, .field-of-play, .story, dialog[open]"
)].filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.className || box.tagName)"""
OPEN_DIALOG = """address => {
    const opener = document.body.appendChild(document.createElement("button"));
    opener.dataset.dialog = address;
    opener.click();
    opener.remove();
}"""
# Something lies half under a sticky bar at any scroll position, and axe-core would call it small.
UNSTICK = """() => document.querySelectorAll(".save, .peek, .go, .in-reach")
    .forEach(bar => bar.style.position = "static")"""
UNFOLD = """() => document.querySelectorAll("details:not(.line, .rounds *)")
    .forEach(section => section.open = true)"""


@dataclass(frozen=True)
class Visit:
    who: str
    path: str
    dialog: str = ""
    shows: str = "h1"


@pytest.fixture(scope="module")
def gallery(sites):
    with sites.running() as site:
        yield site


def seed(site, system):
    script = f"from tests.site.showcase import describe; describe({system!r})"
    seeded = site.run("shell", "--no-imports", "-c", script)
    assert seeded.returncode == 0, seeded.stderr
    return json.loads(seeded.stdout)


def visits_to(client, facts, access, paths):
    """Those that get a page or a dialog, rather than a download, a fragment or a refusal."""
    visitors = {"public": ["stranger"], "members": ["GM", "player"]}.get(access, ["GM"])
    seen = set()
    for path, who in product(paths, visitors):
        ways = [(who, path)]
        if path.startswith(facts["home"]) and not any(map(str.isdigit, path.split("/", 3)[3])):
            ways += [(f"new {who}", path.replace(facts["home"], facts["empty"]))]
        for visitor, address in ways:
            client.cookies = facts["cookies"].get(visitor)
            reply = client.get(address)
            # A 404 here means that showcase.py has nothing to show at a new route.
            assert visitor != "GM" or reply.status_code in (200, 204, 302, 400, 405), address
            parts = set(PART.findall(reply.text))
            if parts <= seen and not IN_FULL:  # It has only what an earlier visitor was shown.
                continue
            seen |= parts
            if reply.status_code == 200 and "<!doctype html>" in reply.text:
                yield Visit(visitor, address)
            elif reply.status_code == 200 and 'id="dialog-title"' in reply.text:
                yield Visit(visitor, facts["fight"], address, "dialog[open]")


def other_visits(facts):
    """What the URL table alone does not lead to."""
    return [
        Visit("player", facts["fight"], shows="#desk form"),
        Visit("thrower", facts["throwing"], shows="#desk .pad"),
        Visit("GM", facts["throwing"]),
        Visit("GM", facts["ended"]),
        Visit("player", facts["ended"]),
        Visit("GM", facts["foe"]),
        Visit("GM", "/?all"),
        Visit("stranger", "/api/docs"),
        Visit("player", f"{facts['home']}people/", shows="text=Back to the campaign"),
        Visit("GM", f"{facts['home']}nowhere/", shows="text=Recently deleted"),
        Visit("stranger", "/nowhere/", shows="text=Go to the front page"),
    ]


def visits_in(site, facts, share=slice(None)):
    with site.client(follow_redirects=False) as client:
        found = [
            visit
            for access, paths in facts["routes"][share]
            for visit in visits_to(client, facts, access, paths if IN_FULL else paths[:1])
        ]
    return found + other_visits(facts)[share]


def arrive(page, site, facts, visit):
    page.goto("about:blank")  # Or a GM's page would look for seat requests as the next visitor.
    page.context.clear_cookies()
    cookies = facts["cookies"].get(visit.who, {}).items()
    page.context.add_cookies(
        [{"name": name, "value": value, "domain": HOST, "path": "/"} for name, value in cookies]
    )
    page.goto(site.url + visit.path)
    if visit.dialog:
        page.evaluate(OPEN_DIALOG, visit.dialog)
    page.locator(visit.shows).first.wait_for(state="attached")
    expect(page.locator("lab-run.started .run-results:empty")).to_have_count(0, timeout=60_000)
    page.evaluate("document.querySelector('lab-run.started')?.pause('Go on')")


def faults_of(page, looks):
    if page.locator("#planted, script:not([src], [type='application/json'])").count():
        yield "A name became markup."
    loaded = page.evaluate("[...document.scripts].map(script => script.src).filter(Boolean)")
    yield from (f"{script} is loaded twice." for script in loaded if loaded.count(script) > 1)
    if page.locator("form[method=post]").count() and not any("/once." in one for one in loaded):
        yield "Nothing keeps a form's key for a second try."
    page.evaluate(UNSTICK)
    for width in sorted({WIDTHS[0], *dict(looks)}):
        page.set_viewport_size({"width": width, "height": 800})
        yield from (f"{box} scrolls sideways at {width} px" for box in page.evaluate(TOO_WIDE))
    page.evaluate(AXE_SCRIPT)
    for width, theme in looks:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        yield from (f"{width} px, {theme}: {fault}" for fault in page.evaluate(AXE, WCAG))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_page_is_accessible_and_fits(gallery, screens, system):
    screens.allow(r"status of 40[34] .*(people|nowhere)/\)")
    facts, page = seed(gallery, system), screens.laptop(reduced_motion="reduce")
    share = slice(None) if IN_FULL else slice(list(SYSTEMS).index(system), None, len(SYSTEMS))
    visits, faults = visits_in(gallery, facts, share), []
    for n, visit in enumerate(visits):
        arrive(page, gallery, facts, visit)
        if IN_FULL:
            page.evaluate(UNFOLD)
        looks = LOOKS if IN_FULL else [LOOKS[n * 3 % len(LOOKS)]]
        faults += [f"{visit}: {fault}" for fault in faults_of(page, looks)]
    assert len(visits) > 10
    assert not faults, "\n".join(faults)

    arrive(page, gallery, facts, Visit("player", f"{facts['home']}party/"))
    assert {LONG, *ODD} <= set(page.locator(".covers").all_inner_texts())


def test_every_page_is_served(gallery):
    """With no browser, and so on both databases."""
    assert len(visits_in(gallery, seed(gallery, "stance"))) > 40


def test_a_gm_reaches_every_tab_on_a_narrow_phone(shared_site, screens):
    site, gm = shared_site
    page = signed_in(screens.phone(viewport={"width": 360, "height": 740}), gm.cookies)
    page.goto(site.url + Campaign.found(site, gm, "stance").home)
    tabs = page.get_by_role("navigation", name="Campaign")
    for name in ("Journal", "Rules", "Lab", "People"):
        tabs.get_by_text("More").tap()
        assert tabs.get_by_role("link").count() == 9
        tabs.get_by_role("link", name=name).tap()
        page.wait_for_url(f"**/{name.lower()}/")
    tabs.get_by_text("More").tap()
    page.touchscreen.tap(20, 600)
    expect(tabs.get_by_role("link")).to_have_count(5)
