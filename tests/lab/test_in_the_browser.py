"""A GM's visit to the lab, on a real server."""

import re

from playwright.sync_api import expect

from tests.plumbing.browser import become_owner

PATIENTLY = {"timeout": 120_000}


def test_a_forecast_fills_in_and_the_calculator_follows_its_controls(site, laptop):
    become_owner(laptop, site)
    laptop.locator("[name=system][value=stance]").click()
    laptop.get_by_role("button", name="More").click()
    laptop.get_by_role("link", name="Forecast").click()
    expect(laptop.get_by_role("heading", name="Who wins")).to_be_visible(**PATIENTLY)
    count = laptop.locator(".run-count").first
    laptop.get_by_role("button", name="Stop").click()
    stopped_at = count.inner_text()
    laptop.get_by_role("button", name="Go on").click()
    expect(count).not_to_have_text(stopped_at, **PATIENTLY)
    laptop.get_by_label("Foes: tactic").select_option("Cautious")
    expect(laptop.locator(".prospects").last).to_contain_text("Cautious", **PATIENTLY)
    laptop.get_by_role("button", name="Find the number").click()
    expect(laptop.get_by_text("for each number tried")).to_be_visible(**PATIENTLY)

    laptop.get_by_role("navigation").get_by_role("link", name="Lab").click()
    laptop.get_by_role("link", name="Odds of an attack").click()
    laptop.get_by_role("combobox", name="Defender").select_option("A blank sheet")
    answer = laptop.locator("#answer")
    expect(answer).to_contain_text("attacks A blank sheet")
    # With no double, the lower of two dice is never a 6; with a lunge, the higher is kept.
    expect(answer).not_to_contain_text("Tier IV to the torso")
    laptop.get_by_label("Lunge").check()
    expect(answer).to_contain_text(re.compile(r"Tier IV to the torso\s*5/18"))
    expect(laptop).to_have_url(re.compile("lunge=on"))
    laptop.reload()
    expect(laptop.get_by_label("Lunge")).to_be_checked()
