"""`python -m tests.screenshots [NAME ...]` plays a little, and takes docs/images again.

The dice are real, so look at what comes out.
"""

import io
import sys
from pathlib import Path

from PIL import Image

from tests.benchmarks.bench import served
from tests.benchmarks.taps import chromium
from tests.browser.table import Campaign, Table, button, signed_in, visit

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHARP = {"device_scale_factor": 1.5}

FILM_HEIGHT, FRAME_MS, MOVING_MS, READING_MS = 640, 80, 640, 1300
MOST_TURNS, MOST_BYTES = 6, 1_000_000
UNFRAME = "document.getElementById('summons')?.toggleAttribute('hidden', true)"
# Animations are held still and wound on by hand, so that a busy machine drops no frame.
WIND_TO = """(ms) => document.getAnimations().forEach((one) => {
  if (one.effect.getTiming().iterations === Infinity) return;
  if (ms === null) one.finish();
  else one.currentTime = ms;
})"""


def take(page, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.mouse.move(0, 0)
    page.evaluate(UNFRAME)
    page.wait_for_timeout(2500)
    page.screenshot(path=IMAGES / f"{name}.png")


def prepare(campaign, name, foes, field=""):
    encounter = campaign.prepare()
    for foe, count in foes.items():
        campaign.enter(encounter, foe, count, opened="on")
    campaign.post(f"{encounter}name/", value=name)
    if field:
        campaign.post(f"{encounter}field/ready/", ready=field)
    return encounter


def side_by_side(pages):
    shots = [Image.open(io.BytesIO(page.screenshot())).convert("RGB") for page in pages]
    shots = [shot.resize((shot.width * FILM_HEIGHT // shot.height, FILM_HEIGHT)) for shot in shots]
    gap, left = 12, 0
    frame = Image.new("RGB", (sum(shot.width + gap for shot in shots) - gap, FILM_HEIGHT))
    for shot in shots:
        frame.paste(shot, (left, 0))
        left += shot.width + gap
    return frame


def film(found, screens):
    """The shared screen beside a phone, a turn at a time."""
    campaign = found("therion")
    foes = {"Bear lord": 1, "Bandit": 3, "Poacher": 1}
    encounter = prepare(campaign, "Toll at the bridge", foes, "bridge")
    table = Table.at(screens, campaign, encounter, ["Mira"])
    television, phone = campaign.television(screens), table.phones["Mira"]
    television.set_viewport_size({"width": 1280, "height": 720})
    table.play(1)
    for page in (television, phone):
        page.emulate_media(color_scheme="dark")
    television.reload()
    television.context.new_cdp_session(television).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )

    def at_rest():
        television.evaluate(WIND_TO, None)
        phone.wait_for_timeout(2500)
        phone.evaluate(UNFRAME)
        return side_by_side([television, phone]), READING_MS

    frames = [at_rest()]
    for _ in range(MOST_TURNS):
        if table.decided:
            break
        page = table.wanted()
        table.tap(button(page, "Only this turn").or_(page.locator("#desk .go .primary")).last)
        phone.wait_for_timeout(700)
        phone.evaluate(UNFRAME)
        for moment in range(FRAME_MS, MOVING_MS, FRAME_MS):
            television.evaluate(WIND_TO, moment)
            frames.append((side_by_side([television, phone]), FRAME_MS))
        frames.append(at_rest())
    (first, *rest), durations = zip(*frames, strict=True)
    path = IMAGES / "round.webp"
    first.save(path, save_all=True, append_images=rest, duration=durations, minimize_size=True)
    assert path.stat().st_size < MOST_BYTES, "Too heavy for the README."


def board(found, screens):
    campaign = found("jorune")
    foes = {"Thug": 5, "Scragger": 1}
    encounter = prepare(campaign, "A brawl at the Three Moons", foes, "tavern")
    table = Table.at(screens, campaign, encounter, ["Mira"], phone=SHARP)
    table.play(2)
    take(table.gm, "gm", "dark")
    take(campaign.television(screens), "screen", "dark")
    take(table.phones["Mira"], "phone-jorune", "dark")


def phones(found, screens):
    def sit(system, name, foes, hero):
        campaign = found(system)
        table = Table.at(screens, campaign, prepare(campaign, name, foes), [hero], phone=SHARP)
        return table, table.phones[hero]

    table, phone = sit("wheel", "Trollocs in the keep", {"Trolloc": 8}, "Jain")
    table.play(1)
    phone.get_by_label("Same points as last round").uncheck()
    table.play_until(lambda: table.wanted() is phone and phone.locator(".split").count())
    take(phone, "phone-wheel", "light")

    table, phone = sit("stance", "Raiders on the beach", {"Raider": 6}, "Theron")
    table.play_until(lambda: table.wanted() is phone and phone.locator(".on-body").count())
    take(phone, "phone-stance", "dark")


def forecast(found, screens):
    campaign = found("therion")
    encounter = prepare(campaign, "Toll at the ford", {"Bear lord": 1, "Bandit": 3, "Poacher": 1})
    gm = signed_in(screens.laptop(), campaign.gm.cookies)
    gm.goto(campaign.site.url + campaign.home + encounter)
    gm.get_by_role("link", name="In full").click()
    button(gm, "Stop").wait_for()
    button(gm, "Stop").wait_for(state="hidden", timeout=120_000)
    take(gm, "forecast", "light")


def guide(found, screens):
    """The GM's pages before and after a fight."""
    campaign = found("chimera")
    foes = {"Marsh wyrm": 1, "Goblin": 3}
    encounter = prepare(campaign, "The wyrm at the bridge", foes, "bridge")
    gm, home = signed_in(screens.laptop(), campaign.gm.cookies), campaign.site.url + campaign.home
    gm.goto(f"{home}people/")
    take(gm, "people", "light")
    gm.goto(home + encounter)
    gm.wait_for_timeout(5000)
    take(gm, "prepare", "dark")
    gm.goto(f"{home}characters/{campaign.ids['Marsh wyrm']}/")
    gm.get_by_role("link", name="Make a power").click()
    gm.get_by_label("Name", exact=True).fill("Scalding breath")
    take(gm, "power", "light")

    visit(gm, campaign.site.url + campaign.post(f"{encounter}start/").url.path)
    table = Table(gm, {})
    table.play_until(lambda: table.decided)
    table.end()
    gm.goto(f"{gm.url}recap/")
    gm.locator(".swings").wait_for(timeout=120_000)
    take(gm, "recap", "dark")


def main():
    scenes = {scene.__name__: scene for scene in (film, board, phones, forecast, guide)}
    with served() as site, site.client() as owner, chromium() as screens:
        owner.become_owner(site)
        for name in sys.argv[1:] or scenes:
            scenes[name](lambda system: Campaign.found(site, owner, system), screens)
            for context in screens.browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
