"""A whole fight, with a GM and a phone, in Firefox and in WebKit.

Each window's pictures are left in pytest's temporary folder (see --basetemp).
"""

from tests.browser.table import LAST_BLOWS, MOST_TAPS
from tests.plumbing.engines import wait_for

LAPTOP, PHONE = (1440, 900), (390, 844)
NEXT = "#desk [data-key=n]"
FITS = "document.documentElement.scrollWidth <= innerWidth"
SEE_THROUGH = "rgba(0, 0, 0, 0)"

# iOS gives every tap a detail of 1, however soon it follows another.
TAP_AGAIN_ON_THE_NEXT_PROMPT = """(() => {
    const prompt = () => document.querySelector("#desk .prompt")?.id;
    const first = prompt();
    window.answers = 0;
    document.addEventListener("htmx:before:request", ({ detail }) => {
        if (detail.ctx.request.action.endsWith("/answer/")) answers++;
    });
    window.tapAsIos = () => document.querySelector("#desk [data-key=n]").dispatchEvent(
        new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true })
    );
    document.addEventListener("htmx:after:swap", function again() {
        if (!prompt() || prompt() === first) return;
        document.removeEventListener("htmx:after:swap", again);
        setTimeout(() => { tapAsIos(); window.tappedAgain = true; }, 100);
    });
})()"""


class Fight:
    def __init__(self, campaign, foe, hero, gm, phone):
        self.gm, self.phone, self.windows = gm, phone, [gm, phone]
        encounter = campaign.against(foe, 2, [hero])
        seats = {gm: campaign.gm.cookies, phone: campaign.join("Pat", hero)}
        self.url = campaign.site.url + campaign.post(f"{encounter}start/").url.path
        for window, cookies in seats.items():
            window.go(f"{campaign.site.url}/healthz")
            for name, value in cookies.items():
                window.evaluate(f"document.cookie = '{name}={value}; path=/'")
            self.open_in(window)

    def open_in(self, window):
        window.go(self.url)
        window.until("document.body.dataset.link === 'live' && !isSecureContext")

    def step(self, act):
        def seen():
            return self.gm.read("#tools [name=seen]", "value")

        before = seen()
        act()
        wait_for(lambda: seen() != before, "a step")

    def wanted(self):
        """The window that has something to answer, once it shows it: the GM's first."""
        if self.gm.read(NEXT):
            return self.gm
        prompt = self.gm.read("#awaited [data-dialog]", "dataset.dialog").split("/")[-2]
        self.phone.wait_to_read(f'#desk [value="{prompt}"]', "value")
        return self.phone

    def play_until(self, reached):
        for _ in range(MOST_TAPS):
            if reached():
                return
            self.step(lambda: self.wanted().tap(NEXT))
        raise AssertionError("The fight never got there.")

    def play_to_the_end(self, pictures):
        self.play_until(lambda: self.gm.read(".verdict") or self.wanted() is self.phone)
        self.look(pictures, "playing")
        self.play_until(lambda: self.gm.read(".verdict"))
        last = self.gm.until(LAST_BLOWS)
        for window in self.windows:
            window.until(f"{LAST_BLOWS} === {last!r}")
        self.gm.tap(".token")
        self.gm.tap("#chosen [data-for-one]")
        backing = "getComputedStyle(document.querySelector('dialog[open]')).backgroundColor"
        self.gm.wait_to_read("dialog[open]")
        assert self.gm.evaluate(backing) != SEE_THROUGH
        self.look(pictures, "decided")
        self.gm.evaluate("document.querySelector('dialog[open]').close()")
        self.gm.tap(".verdict [hx-post$='/end/']")
        for window in self.windows:
            window.until("document.querySelector('#desk').innerText.includes('The fight is over')")
            assert window.evaluate("errors") == []

    def look(self, pictures, moment):
        for who, window in {"gm": self.gm, "phone": self.phone}.items():
            window.screenshot(pictures / f"{moment}-{who}.png")
            assert window.evaluate(FITS), who


def test_in_firefox_with_a_second_window_on_the_fight(firefox, found, tmp_path):
    gm, phone = firefox.window("Gwen", *LAPTOP), firefox.window("Pat", *PHONE)
    fight = Fight(found("stance"), "Raider", "Theron", gm, phone)
    second = firefox.window("Gwen", *LAPTOP)
    fight.open_in(second)
    fight.windows.append(second)
    fight.play_to_the_end(tmp_path)


def test_in_webkit_where_the_second_tap_of_a_double_answers_nothing(webkit, found, tmp_path):
    campaign = found("wheel")
    gm, phone = webkit(campaign.site, *LAPTOP), webkit(campaign.site, *PHONE)
    fight = Fight(campaign, "Trolloc", "Jain", gm, phone)
    fight.play_until(lambda: fight.wanted() is phone)
    phone.evaluate(TAP_AGAIN_ON_THE_NEXT_PROMPT)
    fight.step(lambda: phone.tap(NEXT))
    phone.until("window.tappedAgain")
    assert phone.evaluate("answers") == 1

    phone.wait_to_read(f"{NEXT}:not([aria-disabled])")
    fight.step(lambda: phone.evaluate("tapAsIos()"))
    assert phone.evaluate("answers") == 2
    fight.play_to_the_end(tmp_path)
