"""What only a browser shows of seats, second taps and dates."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.table import Campaign, signed_in, visit


def test_a_lost_seat_comes_back_with_one_tap_in_the_fight(shared_site, laptop, phone):
    site, gm = shared_site
    campaign = Campaign.found(site, gm, "therion")
    campaign.join("Pat", next(iter(campaign.ids)))
    fight = campaign.post(f"{campaign.against('Footpad')}start/").url.path
    visit(signed_in(laptop, gm.cookies), site.url + fight)
    phone.goto(site.url)
    phone.get_by_role("link", name="Ask for my seat").click()
    phone.get_by_label("Your name").fill("Pat")
    phone.get_by_role("button", name="Ask the GM").click()
    allow = laptop.get_by_role("button", name=f"Allow Pat, {phone.locator('#code').inner_text()}")
    expect(allow).to_be_visible()
    allow.click()
    phone.wait_for_url(f"**{campaign.home}")
    expect(allow).to_be_hidden()
    assert laptop.url == site.url + fight


def test_a_form_counts_once_if_its_reply_is_lost_and_again_after_back(shared_site, screens):
    site, gm = shared_site
    campaign = Campaign.found(site, gm, "therion")
    page = signed_in(screens.laptop(), gm.cookies)
    screens.allow("net::ERR_")

    def encounters():
        return gm.get(f"/api/campaigns{campaign.home[2:]}encounters").json()["count"]

    def lose_the_reply(route):
        request = route.request
        gm.post(request.url.removeprefix(site.url), data=request.post_data_json)
        route.abort()

    page.goto(site.url + campaign.home)
    page.route("**/encounters/new/", lose_the_reply, times=1)
    for made in (1, 1, 2):
        with page.expect_event("load"):
            page.get_by_role("button", name="New encounter").click()
        assert encounters() == made
        page.go_back()


def test_the_first_page_is_already_in_the_browsers_time_zone(shared_site, screens):
    site, gm = shared_site
    gm.submit("/tokens/", name="Calendar")
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # Never on the same day.
        page = signed_in(screens.laptop(timezone_id=zone), gm.cookies)
        today = datetime.now(ZoneInfo(zone))
        for _ in range(2):
            page.goto(f"{site.url}/tokens/")
            expect(page.locator("time").first).to_have_text(f"{today.day} {today:%B %Y}")


@pytest.mark.parametrize("apart_ms", [250, 500], ids=["before the reply", "during its redirect"])
def test_a_second_tap_on_join_leaves_the_phone_in_its_one_seat(shared_site, phone, apart_ms):
    site, gm = shared_site
    campaign = Campaign.found(site, gm, "therion")
    phone.goto(site.url + campaign.invitation)
    phone.get_by_label("Your name").fill("Pat")
    slow = {"offline": False, "latency": 350, "downloadThroughput": -1, "uploadThroughput": -1}
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    twice = "(button, apart) => { button.click(); setTimeout(() => button.click(), apart); }"
    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request))
    phone.get_by_role("button", name="Join").evaluate(twice, apart_ms)
    expect(phone.get_by_role("navigation", name="Campaign")).to_be_visible()
    assert len(posts) == 2
    assert gm.get(f"/api/campaigns{campaign.home[2:]}members").json()["count"] == 2
