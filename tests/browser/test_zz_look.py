import time, pytest
from playwright.sync_api import expect
from tests.browser.table import Table
def shot(p,n,s="dark",full=False):
    p.emulate_media(color_scheme=s); p.wait_for_timeout(300); p.screenshot(path=f"/tmp/coach_{n}.png",full_page=full)
@pytest.mark.parametrize("system,foe,hero",[("therion","Bandit","Mira"),("wheel","Trolloc","Jain")])
def test_look(found, screens, system, foe, hero):
    campaign = found(system)
    path = campaign.against(foe, 5 if system=="therion" else 3, opened="on")
    table = Table.at(screens, campaign, path, [hero])
    gm, phone = table.gm, table.phones[hero]
    for p in gm,phone: p.on("pageerror", lambda e: print("ERR",e))
    for switch in ("Players may ask the coach", "Show me who is winning"):
        gm.get_by_role("button", name="More", exact=True).click()
        gm.get_by_role("switch", name=switch).click()
        gm.keyboard.press("Escape")
    if gm.locator(".panel .coach").count(): gm.get_by_text("Ask the coach").first.click()
    elif gm.locator(".order").count(): gm.locator(".order summary").first.click(); gm.get_by_text("Ask the coach").first.click()
    gm.wait_for_timeout(3000); shot(gm,system+"_gm","dark" if system=="wheel" else "light")
    table.play_until(lambda: table.wanted() is phone and (system!="wheel" or True))
    shot(phone,system+"_p0")
    t=time.time(); phone.get_by_text("Ask the coach").click()
    expect(phone.locator(".advice")).to_be_visible(); print("FIRST",time.time()-t)
    phone.wait_for_timeout(3000); shot(phone,system+"_p1","light" if system=="wheel" else "dark")
    if system=="wheel": return
    table.play(5)
    url=gm.url; gm.goto(url+"recap/"); expect(gm.locator(".moments")).to_be_visible(timeout=60000); shot(gm,"recap","dark",True)
    phone.goto(url+"recap/"); expect(phone.locator(".moments")).to_be_visible(timeout=60000); phone.locator(".swings").scroll_into_view_if_needed(); phone.evaluate("document.getElementById('story-title').scrollIntoView()"); shot(phone,"recap_p","light")
    gm.goto(url.replace("fights/","lab/forecast/")); gm.wait_for_timeout(2500); shot(gm,"forecast","light")
