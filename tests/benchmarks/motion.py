"""In Chromium, with the processor slowed 4x: the frames of a fight on a field, on each screen."""

from tests.benchmarks.bench import middle, p95, say, served
from tests.benchmarks.taps import OPENING_MS, chromium
from tests.browser.table import Campaign, Table

SLOWER = 4
FIGHTS, STEPS = 2, 8
WATCHED_MS = 900
"""Long enough for a slide, a lunge and the dice to land."""
LATE_MS = 25
"""At 60 frames a second, a longer gap than this has dropped a frame."""

# Only a gap that began while something moved counts. Taking in the update is timed by `taps`.
RECORD = """() => {
  window.gaps = [];
  let began;
  const moves = (one) =>
    one.playState === "running" && one.effect.getTiming().iterations < Infinity;
  requestAnimationFrame(function frame(now) {
    if (began) gaps.push(now - began);
    began = document.getAnimations().some(moves) && now;
    requestAnimationFrame(frame);
  });
}"""
SCREENS = {
    "GM's screen": lambda table, screens: table.gm,
    "Player's phone": lambda table, screens: table.phones["Mira"],
    "Shared screen at 1080p": lambda table, screens: table.campaign.television(screens),
}


def gaps_on(screen, site, owner, screens):
    """Only this screen moves, or they would take the processor from each other."""
    campaign = Campaign.found(site, owner, "jorune")
    encounter = campaign.against("Thug", 8, opened="on")
    campaign.post(f"{encounter}field/ready/", ready="tavern")
    table = Table.at(screens, campaign, encounter, ["Mira"])
    page = screen(table, screens)
    page.emulate_media(reduced_motion="no-preference")
    page.wait_for_timeout(2 * OPENING_MS)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    page.evaluate(RECORD)
    for _ in range(STEPS):
        if not table.decided:
            table.answer(table.wanted())
            page.wait_for_timeout(WATCHED_MS)
    gaps = page.evaluate("gaps")
    for context in screens.browser.contexts:
        context.close()
    return gaps


def main():
    with served() as site, site.client() as owner, chromium() as screens:
        owner.become_owner(site)
        for name, screen in SCREENS.items():
            gaps = [gap for _ in range(FIGHTS) for gap in gaps_on(screen, site, owner, screens)]
            late = sum(gap > LATE_MS for gap in gaps)
            figures = f"{middle(gaps):.1f} ms, p95 {p95(gaps):.1f}; {late} of {len(gaps)} late"
            say(f"{name}: a frame while anything moves", figures, "17 ms, p95 34")


if __name__ == "__main__":
    main()
