"""`python -m tests.screenshots` plays a little, and takes the pictures in docs/images again."""

from pathlib import Path

from tests.benchmarks.bench import served
from tests.benchmarks.taps import chromium
from tests.browser.table import Campaign, Table

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHARP = {"device_scale_factor": 1.5}


def take(page, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1200)
    page.screenshot(path=IMAGES / f"{name}.png")


def take_the_board(campaign, screens):
    encounter = campaign.against("Thug", 5, opened="on")
    campaign.enter(encounter, "Scragger")
    campaign.post(f"{encounter}name/", value="A brawl at the Three Moons")
    campaign.post(f"{encounter}field/ready/", ready="tavern")
    table = Table.at(screens, campaign, encounter, ["Mira"])
    table.play(2)
    take(table.gm, "gm", "dark")
    take(campaign.television(screens), "screen", "dark")


def main():
    with served() as site, site.client() as owner, chromium() as screens:
        owner.become_owner(site)

        take_the_board(Campaign.found(site, owner, "jorune"), screens)

        def sit(system, name, foe, *heroes):
            campaign = Campaign.found(site, owner, system)
            encounter = campaign.against(foe, 6, opened="on")
            campaign.post(f"{encounter}name/", value=name)
            return Table.at(screens, campaign, encounter, heroes, phone=SHARP)

        table = sit("jorune", "Trouble in the alley", "Thug", "Mira", "Gorrum")
        table.play(2)
        take(table.phones["Mira"], "phone-jorune", "dark")

        table = sit("wheel", "Trollocs in the keep", "Trolloc", "Jain")
        table.play(1)
        phone = table.phones["Jain"]
        phone.get_by_label("Same points as last round").uncheck()
        table.play_until(lambda: table.wanted().locator(".split").count())
        take(phone, "phone-wheel", "light")

        table = sit("stance", "Raiders on the beach", "Raider", "Theron")
        table.play_until(lambda: table.wanted().locator(".on-body .choice").count() == 6)
        take(table.phones["Theron"], "phone-stance", "dark")

        campaign = Campaign.found(site, owner, "therion")
        encounter = campaign.against("Bandit", 7)
        campaign.post(f"{encounter}name/", value="Toll at the ford")
        table.gm.goto(site.url + campaign.home + encounter)
        table.gm.get_by_role("link", name="In full").click()
        table.gm.wait_for_timeout(12_000)
        take(table.gm, "forecast", "light")


if __name__ == "__main__":
    main()
