from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import Campaign, button, fits, signed_in
from tests.pictures.drawing import BLUE, GREEN, corners, quartered


def test_a_player_crops_a_photo_that_was_taken_on_its_side(shared_site, screens):
    campaign = Campaign.found(*shared_site, "stance")
    phone = signed_in(screens.phone(), campaign.join("Pat", "Theron"))
    phone.goto(f"{campaign.site.url}{campaign.home}characters/{campaign.ids['Theron']}/")
    phone.get_by_role("link", name="Portrait").click()

    def choose(label, data):
        file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": data}
        phone.get_by_label(label).set_input_files(file)

    def saved():
        button(phone, "Save").click()
        portrait = phone.locator("header .face img")
        expect(portrait).to_have_js_property("naturalWidth", 320)
        content = campaign.gm.get(portrait.get_attribute("src")).content
        phone.get_by_role("link", name="Portrait").click()
        return corners(content)

    choose("Take a photo", b"\0\0\0\x18ftypheic")
    expect(phone.locator("#portrait-error")).to_contain_text("HEIC")

    # Upright, it has blue and red above, and white and green below.
    (turned := Image.Exif())[274] = 6
    photo, canvas = quartered(kind="JPEG", exif=turned), phone.locator("canvas")
    choose("Take a photo", photo)
    phone.get_by_label("Zoom").fill("3")
    assert fits(phone)
    canvas.hover()
    phone.mouse.down()
    phone.mouse.move(380, 800)
    phone.mouse.up()
    assert saved() == [BLUE] * 4

    choose("Choose a picture", photo)
    phone.get_by_label("Zoom").fill("3")
    for key in ["ArrowLeft", "ArrowUp"] * 12:
        canvas.press(key)
    assert saved() == [GREEN] * 4
