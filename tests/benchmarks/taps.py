"""In Chromium: from a tap to the change on another screen or a far phone, and a cold load."""

import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from tests.benchmarks.bench import TOUGH, middle, report, say, served
from tests.benchmarks.floor import floor_server
from tests.benchmarks.pages import client_for
from tests.benchmarks.slow_link import ROUND_TRIP_MS, SlowLink
from tests.plumbing import HOST
from tests.plumbing.browser import Screens

TAPS = 40
OPENING_MS = 2000
"""After opening pages, while the browser is still starting their processes."""
SETTLE_MS = 450
"""Between taps, so that animations and the fetching of odds are over, as they are at a table."""

NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""() => {{ window.changed = new Promise((resolve) => new MutationObserver(
  (_, observer) => {{ observer.disconnect(); resolve({NOW}); }}
).observe(document.getElementById("log"), {{ childList: true }})); }}"""
TAP = f"(button) => {{ const at = {NOW}; button.click(); return at; }}"
FIGHTERS_SEEN = """new MutationObserver((_, observer) => {
  if (!document.querySelector(".token")) return;
  observer.disconnect();
  // No frame comes until the styles have.
  requestAnimationFrame(() => (window.seen = performance.now()));
}).observe(document, { childList: true, subtree: true });"""
SLOW_NETWORK = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
GO = "#desk .go .primary"

FAR_WAYS = {
    "a player's turn": ("therion", "player"),
    "a player's answer that resolves a round": ("jorune", "player"),
    "sending real dice": ("therion", "real dice"),
    "the GM's large button, for a round": ("jorune", "GM"),
}
FAR_TAPS, MOST_STEPS = 4, 150
FOLLOWING_MS = 900
WATCH_PRESS = """() => addEventListener("click", ({ target, timeStamp }) => {
  const look = () => getComputedStyle(target).opacity;
  const [before, since] = [look(), () => performance.now() - timeStamp];
  const press = (window.press = {});
  requestAnimationFrame(() => (press.heard = look() !== before));
  new MutationObserver((changes, observer) => {
    if (changes.some(({ target }) => target.matches(".odds"))) {
      press.odds ??= since();
      observer.disconnect();
    }
  }).observe(document.getElementById("desk"), { childList: true, subtree: true });
  document.addEventListener("htmx:after:swap", function shown({ target }) {
    if (target.id !== "link") return;
    document.removeEventListener("htmx:after:swap", shown);
    press.shown = since();
  });
}, { capture: true, once: true })"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield Screens(playwright.chromium.launch(executable_path=path, args=arguments))


def signed_in(screens, site, member):
    from tests.benchmarks.seeding import cookies_of

    page = screens.laptop() if member.is_gm else screens.phone()
    cookies = cookies_of(member).items()
    page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
    return page


def go_live(page, address):
    page.goto(address)
    page.wait_for_selector("body[data-link=live]")


@contextmanager
def seated(screens, site, table):
    pages = [signed_in(screens, site, member) for member in (table.gm, *table.players)]
    for page in pages:
        go_live(page, site.url + table.address)
    pages[0].wait_for_timeout(OPENING_MS)
    yield pages
    for page in pages:
        page.context.close()


def timed_tap(tapper, button, watcher):
    watcher.evaluate(WATCH)
    watcher.wait_for_timeout(SETTLE_MS)
    tapped = tapper.locator(button).first.evaluate(TAP)
    # Asked only afterwards, so that the asking takes no processor from what is timed.
    tapper.wait_for_timeout(150)
    return watcher.evaluate("window.changed") - tapped


def floor(screens, phones):
    with floor_server() as (port, _):
        pages = [screens.laptop(), *(screens.phone() for _ in range(phones))]
        for page in pages:
            go_live(page, f"http://{HOST}:{port}/")
        pages[0].wait_for_timeout(OPENING_MS)
        times = [timed_tap(pages[0], "button", pages[-1]) for _ in range(TAPS // 2)]
        for page in pages:
            page.context.close()
    return middle(times)


def turns(screens, site, fighters, plain=False):
    """Therion, one turn at a time, watched from the other of the GM's and a player's screens."""
    from tests.benchmarks.seeding import table_of

    table = table_of("therion", 1, heroes=4, plain=plain, **TOUGH).begin(fighters - 4, **TOUGH)
    times = []
    with seated(screens, site, table) as (gm, phone):
        for _ in range(TAPS):
            gm.wait_for_timeout(100)
            if phone.locator(GO).count():
                times.append(timed_tap(phone, GO, gm))
            else:
                times.append(timed_tap(gm, "#desk .go button:not(.primary)", phone))
    return times


def rounds(screens, site, system, players, fighters):
    """The last answer of a simultaneous round, which resolves it, watched from a phone."""
    from tests.benchmarks.seeding import table_of

    times = []
    while len(times) < TAPS:
        table = table_of(system, players, heroes=max(players, 5)).begin(fighters - 5)
        with seated(screens, site, table) as (gm, *phones):
            while len(times) < TAPS and gm.locator(GO).count():
                for phone in phones:
                    if phone.locator(GO).count():
                        phone.locator(GO).click()
                        phone.wait_for_selector(GO, state="detached")
                times.append(timed_tap(gm, GO, phones[-1]))
                gm.wait_for_timeout(200)
    return times


def loads(screens, site, plain):
    from tests.benchmarks.seeding import table_of

    table = table_of("jorune", players=1, heroes=4, plain=plain).begin(6)
    table.play(25)
    sizes, cold, cached = [], [], []
    for _ in range(7):
        page = signed_in(screens, site, table.players[0])
        page.add_init_script(FIGHTERS_SEEN)
        browser, fetched = page.context.new_cdp_session(page), []
        browser.send("Network.enable")
        browser.on(
            "Network.loadingFinished", lambda e, to=fetched: to.append(e["encodedDataLength"])
        )
        browser.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_NETWORK})
        browser.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for times in (cold, cached):
            go_live(page, site.url + table.address)
            page.wait_for_timeout(1000)
            times.append(page.evaluate("window.seen"))
            sizes.append(sum(fetched))
        page.context.close()
    what = "plain" if plain else "with field and portraits"
    say(f"Player's fight page, cold, {what}", f"{max(sizes[::2]) / 1000:.1f} kB", "70 kB")
    say("  until the fighters are drawn, slow phone", f"{middle(cold) / 1000:.2f} s", "0.8 s")
    say("  the same, cached", f"{middle(cached) / 1000:.2f} s", "0.35 s")


def far_tap(page, button, link):
    """`extra` counts new connections, and requests for anything but the answer and its odds."""
    page.wait_for_selector(f"{button}:not([aria-disabled])")
    page.evaluate(WATCH_PRESS)
    carried, opened, asked = link.received, len(link.sockets), []
    page.on("request", note := lambda request: asked.append(request.url))
    page.locator(button).first.click()
    page.wait_for_timeout(FOLLOWING_MS)
    page.remove_listener("request", note)
    kilobytes, connections = (link.received - carried) / 1000, (len(link.sockets) - opened) // 2
    others = [url for url in asked if not url.endswith("/answer/") and "/odds/" not in url]
    return page.evaluate("press") | {"kB": kilobytes, "extra": connections + len(others)}


def far_taps(screens, site, link, system, way):
    """The others have always answered, so that his tap is the one that plays on."""
    from tests.benchmarks.seeding import table_of

    sheet = TOUGH if system == "therion" else {}
    table = table_of(system, players=1, heroes=5, **sheet).begin(7, **sheet)
    [player], taps = table.players, []
    player.real_dice = way == "real dice"
    player.save()
    page = signed_in(screens, site, table.gm if way == "GM" else player)
    go_live(page, f"http://{HOST}:{link.port}{table.address}")
    with client_for(site, table.gm) as gm:
        for _ in range(MOST_STEPS):
            loaded = table.loaded()
            prompts = loaded.record.prompts
            if len(taps) == FAR_TAPS or not prompts:
                break
            others = [p.id for p in prompts if bool(loaded.chooser_of(p)) == (way == "GM")]
            if others or (player.real_dice and not prompts[0].is_roll):
                answer = {"slots": "a", "a": " ".join(others or [prompts[0].id])}
                gm.post(f"{table.address}answer/", data=answer).raise_for_status()
                continue
            page.wait_for_selector(f"#desk [value='{prompts[0].id}']", state="attached")
            page.wait_for_timeout(FOLLOWING_MS)
            for pad in page.locator("#desk .pad").all():
                pad.locator(".choice").first.click()
            taps.append(far_tap(page, "#desk .send" if player.real_dice else GO, link))
    page.context.close()
    return taps


def far_away(screens, site):
    with closing(SlowLink(site.port)) as link:
        for what, (system, way) in FAR_WAYS.items():
            taps = far_taps(screens, site, link, system, way)
            shown, kilobytes = (middle([tap[key] for tap in taps]) for key in ("shown", "kB"))
            heard, extra = (sum(tap[key] for tap in taps) for key in ("heard", "extra"))
            figure = f"{shown:.0f} ms, {shown / ROUND_TRIP_MS:.1f} round trips, {kilobytes:.1f} kB"
            say(f"At {ROUND_TRIP_MS} ms: {what}", figure, "under 2, 14 kB")
            say("  acknowledged in the next frame", f"{heard} of {len(taps)}", "all")
            say("  further requests or connections", str(extra), "0")
            if odds := [tap["odds"] for tap in taps if "odds" in tap]:
                say("  until the next prompt has its odds", f"{middle(odds):.0f} ms", "")


def main():
    with served() as site, chromium() as screens:
        loads(screens, site, plain=True)
        loads(screens, site, plain=False)
        far_away(screens, site)
        least = floor(screens, 1)
        times = turns(screens, site, 10, plain=True)
        report("Passing a turn, 10 fighters, plain as the peer's", times, "9 ms, 1.7x", least)
        report("Passing a turn, 10 fighters", turns(screens, site, 10), "", least)
        report("One turn among 100 fighters", turns(screens, site, 100), "60 ms", least)
        times = rounds(screens, site, "jorune", 1, 100)
        report("A whole Jorune round of 100 fighters", times, "60 ms", least)
        least, times = floor(screens, 5), rounds(screens, site, "jorune", 5, 12)
        report("A Jorune round resolved, GM and 5 players", times, "50 ms, p95 80", least)


if __name__ == "__main__":
    main()
