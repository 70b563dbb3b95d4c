"""After a fight on a real server: the recap, a replay's dice, and loot."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.plumbing.browser import become_owner, create_campaign

A_WON_FIGHT = """
from characters.campaigns.models import Member
from characters.roster.characters import add_sample_party
from combat.encounters.models import Entrant
from tests.encounters.recap.fights import Fought
gm = Member.objects.get()
foes = Entrant(character=gm.campaign.characters.get(name="Trolloc"), side=1, count=6)
Fought(gm, add_sample_party(gm.campaign), foes).play(1).won()
"""


@pytest.fixture
def recap(site, laptop):
    become_owner(laptop, site)
    create_campaign(laptop, "wheel")
    seeded = site.run("shell", "-c", A_WON_FIGHT)
    assert seeded.returncode == 0, seeded.stderr
    laptop.get_by_role("navigation", name="Campaign").get_by_role("link", name="Home").click()
    laptop.get_by_role("link", name="The ford").click()
    return laptop


def test_a_fight_is_replayed_and_its_loot_handed_out(site, recap):
    page = recap
    expect(page.get_by_role("img", name="Strength by round. Party: from 4")).to_be_visible()
    page.get_by_role("link", name="Replay").click()
    page.locator("details.line summary").first.click()
    expect(page.locator(".line[open] .working .die").first).to_be_visible()
    page.get_by_role("link", name="Previous round").click()
    expect(page.locator(".token.is-fit")).to_have_count(10)

    page.get_by_role("link", name="Recap").click()
    page.get_by_role("link", name="Hand out loot").click()
    page.get_by_role("radio", name="Jain").check()
    for number in (1, 2):
        page.get_by_role("button", name=f"Give Trolloc {number}’s Cudgel").click()
        expect(page.locator(".pile .badge", has_text="Jain")).to_have_count(number)

    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    takers = [radio.get_attribute("value") for radio in page.get_by_role("radio").all()]
    find = page.get_by_role("button", name="Give Trolloc 3’s Cudgel").get_attribute("value")
    path = page.locator("#loot").get_attribute("action")

    def reach(taker):
        with site.client() as client:
            client.cookies.update(cookies)
            gift = {"to": taker, "find": find, "csrfmiddlewaretoken": cookies["csrftoken"]}
            return client.post(path, data=gift).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(reach, takers)) == [200, 409, 409, 409]
    page.reload()
    expect(page.locator(".pile .badge")).to_have_count(3)
