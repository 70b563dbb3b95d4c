"""Seeds a campaign through the pages' own POSTs, and plays its fights in Chromium."""

import re
from html import unescape

from playwright.sync_api import expect

from tests.plumbing import HOST

expect.set_options(timeout=20_000)

FIGHT = re.compile(r"/fights/\d+/$")
PLAYERS = ("Pat", "Quinn")
MOST_TAPS = 200

# A tap on a label is heard twice, at the same instant.
COUNT_TAPS = """addEventListener("click", (event) => {
    if (!event.isTrusted || window.lastTap === event.timeStamp) return;
    window.lastTap = event.timeStamp;
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""

# What all readers share of them: a line's id is the reader's own, and a player's has fewer figures.
LAST_BLOWS = """[...document.querySelectorAll("#log .line:is(.hit, .miss, .wound, .fall)")]
    .slice(-3)
    .map(line => [
        line.classList[1],
        JSON.parse(line.dataset.blow ?? "[]").slice(0, 2),
        [...line.querySelectorAll(".die")].map(die => die.textContent),
    ].join(" ")).join("; ")"""

# A script has no need to read a button first, or to think again about a die.
NO_PAUSES = """addEventListener("DOMContentLoaded", () => {
    for (const pause of ["--settling", "--grace"]) document.body.style.setProperty(pause, "0ms");
})"""


class Campaign:
    def __init__(self, site, gm, home):
        self.site, self.gm, self.home = site, gm, home
        self.ids = {}

    @classmethod
    def found(cls, site, gm, system):
        made = gm.submit("/new/", name="The Long Road", system=system)
        campaign = cls(site, gm, re.match(r"/c/\d+/", made.url.path)[0])
        for page in (campaign.post("party/samples/"), gm.get(f"{campaign.home}bestiary/")):
            cards = re.findall(r'/characters/(\d+)/">(?:<bdi>)?([^<]+)<', page.text)
            campaign.ids |= {unescape(name): id_ for id_, name in cards}
        return campaign

    def post(self, path, client=None, **fields):
        client = client or self.gm
        fields["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
        return client.post(self.home + path, data=fields).raise_for_status()

    def prepare(self, heroes=()):
        """An encounter of these heroes, or of the whole party. Returns its path."""
        page = self.post("encounters/new/")
        path = page.url.path.removeprefix(self.home)
        for name, entrant in _entrants(page).items():
            if heroes and name not in heroes:
                self.post(f"{path}entrants/{entrant}/out/")
        return path

    def enter(self, path, foe, count=1, **entrance):
        entrant = _entrants(self.post(f"{path}enter/{self.ids[foe]}/"))[foe]
        if count > 1:
            self.post(f"{path}entrants/{entrant}/count/", value=count)
        if entrance:
            fields = {f"entrance{entrant}.{key}": value for key, value in entrance.items()}
            self.post(f"{path}entrants/{entrant}/options/", **fields)

    def against(self, foe, count=1, heroes=(), *, real_dice=False, lurker=None, **entrance):
        """With `real_dice`, the GM throws his own from the start. A `lurker` is a hidden foe."""
        if real_dice:
            self.post("preferences/", real_dice="true")
        path = self.prepare(heroes)
        self.enter(path, foe, count, **entrance)
        if lurker:
            self.enter(path, lurker, hidden="on")
        return path

    @property
    def invitation(self):
        return re.search(r"/join/[\w-]+/", self.gm.get(f"{self.home}people/").text)[0]

    def join(self, name, hero, *, real_dice=False):
        """Returns the player's cookies."""
        with self.site.client(follow_redirects=False) as player:
            player.submit(self.invitation, name=name)
            player.act(f"{self.home}characters/{self.ids[hero]}/take/")
            if real_dice:
                player.act(f"{self.home}preferences/", real_dice="true")
            return player.cookies

    def television(self, screens):
        """Opens the shared screen at 1080p."""
        path = re.search(r"/screen/[\w-]+/", self.post("shared-screen/").text)[0]
        screen = screens.laptop()
        screen.set_viewport_size({"width": 1920, "height": 1080})
        return visit(screen, self.site.url + path)

    def add_player_with_no_phone(self, name, hero):
        page = self.post("people/", name=name)
        seat = max(re.findall(r"/people/(\d+)/", page.text), key=int)
        self.post(f"characters/{self.ids[hero]}/assign/", player=seat)


def _entrants(page):
    rows = re.findall(r'id="entrant-(\d+)" role="group" aria-label="([^"]+)"', page.text)
    return {unescape(name): id_ for id_, name in rows}


def signed_in(page, cookies):
    page.context.add_cookies(
        [{"name": n, "value": v, "domain": HOST, "path": "/"} for n, v in cookies.items()]
    )
    page.context.add_init_script(COUNT_TAPS)
    page.context.add_init_script(NO_PAUSES)
    return page


def at_human_pace(page):
    page.evaluate("document.body.style.cssText = ''")


def visit(page, url):
    page.goto(url)
    live(page)
    return page


def go(page, tab):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=tab).click()


def live(page):
    expect(page.locator("body")).to_have_attribute("data-link", "live")


def taps(page):
    """How many since this was last asked."""
    count = page.evaluate("Number(sessionStorage.taps ?? 0)")
    page.evaluate("sessionStorage.taps = 0")
    return count


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def token(page, name):
    named = page.locator(".name", has_text=re.compile(f"^{re.escape(name)}$"))
    return page.locator(".token").filter(has=named)


def log(page):
    return page.get_by_role("log")


def primary(page):
    return page.locator("#desk .primary").first


def fits(page):
    """Whether nothing needs a sideways scroll."""
    return page.evaluate(
        """width => [document.documentElement, ...document.querySelectorAll(
            "#desk, .field-of-play, .story, dialog[open]"
        )].every(box => box.scrollWidth <= Math.min(width, box.clientWidth + 1))""",
        page.viewport_size["width"],
    )


def set_asleep(page, asleep):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        asleep,
    )


def _middling(pad):
    keys = pad.locator("[value]")
    return keys.nth(keys.count() // 2)


class Table:
    """The GM's page and each hero's phone. The GM's page tells when a step has been taken."""

    def __init__(self, gm, phones, campaign=None):
        self.gm, self.phones, self.campaign = gm, phones, campaign

    @classmethod
    def at(cls, screens, campaign, encounter, heroes, real_dice=False, phone=None):
        """Seats a player for each hero, then starts the encounter."""
        seats = {
            hero: campaign.join(name, hero, real_dice=real_dice)
            for name, hero in zip(PLAYERS, heroes, strict=False)
        }
        fight = campaign.post(f"{encounter}start/").url.path
        url, still = campaign.site.url + fight, {"reduced_motion": "reduce"}
        gm = visit(signed_in(screens.laptop(**still), campaign.gm.cookies), url)
        phones = {
            hero: visit(signed_in(screens.phone(**still, **phone or {}), cookies), url)
            for hero, cookies in seats.items()
        }
        return cls(gm, phones, campaign)

    @property
    def pages(self):
        return [self.gm, *self.phones.values()]

    @property
    def round(self):
        return int(self.gm.locator(".round").text_content().split()[-1])

    @property
    def decided(self):
        return self.gm.locator(".verdict").count() > 0

    def step(self, act):
        """Does something that is a step of the fight, and waits for the GM to see it."""
        seen = self.gm.locator("#tools [name=seen]").first
        before = seen.get_attribute("value")
        act()
        expect(seen).not_to_have_attribute("value", before)

    def tap(self, target):
        self.step(target.click)

    def wanted(self):
        """The page that has something to answer, once it shows it: the GM's first."""
        if self.gm.locator("#desk :is(.prompt, [data-key=n])").count():
            return self.gm
        awaited = self.gm.locator("#awaited [data-dialog]").first
        return self.phone_of(awaited.text_content().strip().removeprefix("Answer for "))

    def phone_of(self, hero):
        """His phone, once it shows what the GM is waiting for."""
        address = button(self.gm, f"Answer for {hero}").get_attribute("data-dialog")
        phone, prompt = self.phones[hero], address.split("/")[-2]
        expect(phone.locator(f'#desk [value="{prompt}"]').first).to_be_attached()
        return phone

    def answer(self, page, face=None):
        """Takes what is filled in. A real die shows `face`, or else a middling one."""
        if page.locator("#desk .roll").count():
            self.throw(page, face)
        else:
            self.tap(page.locator("#desk [data-key=n]").first)

    def throw(self, page, face=None, title=""):
        roll = page.locator("#desk .roll", has_text=title).first
        prompt = roll.locator("[type=hidden]").last.get_attribute("value")
        pads = roll.locator(".pad").all()
        faces = face if isinstance(face, tuple) else [face] * len(pads)

        is_last = page.locator("#desk .roll").count() == 1

        def press():
            for pad, shown in zip(pads, faces, strict=False):
                (_middling(pad) if shown is None else pad.locator(f'[value="{shown}"]')).click()
            if not is_last:
                button(page, "Send now").click()

        self.step(press)
        expect(page.locator(f'#desk [value="{prompt}"]')).to_have_count(0)

    def throw_all(self, page):
        """Taps a middling face on every pad, after which they go by themselves. Says how many."""
        pads = page.locator("#desk .pad").all()
        prompt = page.locator("#desk .roll [type=hidden]").last.get_attribute("value")
        self.step(lambda: [_middling(pad).click() for pad in pads])
        expect(page.locator(f'#desk [value="{prompt}"]')).to_have_count(0)
        return len(pads)

    def play_until(self, reached):
        for _ in range(MOST_TAPS):
            if reached():
                return
            self.answer(self.wanted())
        raise AssertionError("The fight never got there.")

    def play(self, rounds):
        last = self.round + rounds
        self.play_until(lambda: self.decided or self.round >= last)

    def more(self, name):
        button(self.gm.locator("#tools"), "More").click()
        self.tap(self.gm.locator("#more-tools").get_by_text(name))

    def correct(self, name, tab=None):
        """Opens a fighter's dialog on the GM's page: by a button under the board, or at a tab."""
        token(self.gm, name).click()
        bar = self.gm.locator("#chosen")
        if tab and bar.locator("[data-for-chosen*=do-]").get_by_text(tab, exact=True).count():
            button(bar, tab).click()
            tab = None
        else:
            button(bar, "Details").click()
        dialog = self.gm.get_by_role("dialog")
        expect(dialog.get_by_role("heading", name=name)).to_be_visible()
        if tab:
            chosen = button(dialog.get_by_role("navigation"), tab)
            if not chosen.get_attribute("aria-current"):
                chosen.click()
            expect(chosen).to_have_attribute("aria-current", "true")
        return dialog

    def order(self, name, action):
        """Opens one of the GM's orders, and changes its action."""
        row = self.gm.locator("#orders").get_by_role("group", name=name).first
        if not row.get_by_label("Action").is_visible():
            row.locator("summary").first.click()
        row.get_by_label("Action").select_option(action)

    def save(self, dialog):
        stays_open = dialog.get_by_role("navigation").count()
        self.tap(dialog.locator("button.primary"))
        if stays_open:
            expect(dialog.locator(".saved")).to_be_visible()
            button(dialog, "Close").click()
        expect(dialog).to_be_hidden()

    def end(self):
        self.more(re.compile("nd the fight"))
        for page in self.pages:
            expect(page.locator("#desk")).to_contain_text("The fight is over")
