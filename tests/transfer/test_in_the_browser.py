"""A GM imports foes, deletes one and takes it back, and moves a campaign."""

from playwright.sync_api import expect

from tests.plumbing.browser import become_owner


def test_files_and_undo(site, laptop, screens, tmp_path):
    page, foes = laptop, tmp_path / "foes.csv"
    foes.write_text("Name;Kraft;Tempo\nOgré;+18;7\n", "cp1252")
    become_owner(page, site)
    page.locator("button[name=system][value=jorune]").click()
    page.get_by_role("navigation").get_by_role("link", name="Bestiary").click()
    page.get_by_role("link", name="Import or export").click()
    page.get_by_label("File").set_input_files(foes)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("taken to be Western: “Ogré”")).to_be_visible()
    screens.allow("net::ERR_|Failed to fetch|AbortError")
    page.context.set_offline(True)
    page.get_by_label("Tempo").select_option("Agility")
    expect(page.get_by_text("has not followed your last choice")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_label("Kraft").select_option("Strength")
    expect(page.locator(".differences")).to_contain_text("Strength 18 Agility 7")
    expect(page.get_by_text("has not followed your last choice")).to_be_hidden()
    page.get_by_label("Tempo").select_option("Strength")
    expect(page.get_by_text("Two columns are read as this")).to_be_visible()
    page.get_by_label("Tempo").select_option(label="Leave it out")
    page.get_by_role("button", name="Import 1 row").click()
    page.get_by_role("link", name="Ogré").click()
    page.get_by_role("button", name="Delete Ogré").click()
    expect(page.get_by_role("link", name="Ogré")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="Ogré")).to_be_visible()

    page.get_by_role("navigation").get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Export or delete").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the campaign").click()
    page.get_by_role("link", name="Import a campaign").click()
    page.get_by_label("File").set_input_files(download.value.path())
    page.get_by_role("button", name="Import the campaign").click()
    page.get_by_role("link", name="Resume").click()
    page.wait_for_url("**/c/2/fights/*/")
