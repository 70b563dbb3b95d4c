"""Importing a spreadsheet in a test: with no choices made, or through its page."""

import html
import io
import re

from combat.transfer.spreadsheets import plans
from combat.transfer.spreadsheets.matching import Choices
from combat.transfer.spreadsheets.opening import tables_in


def opened(data):
    tables = tables_in(data)
    return plans.Spreadsheet(tables, [Choices() for _ in tables])


def preview(campaign, key, data):
    return plans.preview(campaign, key, opened(data))


def carry_out(campaign, key, data):
    return plans.carry_out(campaign, key, opened(data))


def faults(campaign, key, text):
    return [str(fault) for fault in carry_out(campaign, key, text.encode()).faults]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def menus(page):
    """By its label, each menu's name, its options by their labels, and the selected label."""
    found = {}
    for name, body in re.findall(r'<select id="([^"]+)"(.*?)</select>', page.text, re.DOTALL):
        label = re.search(rf'<label for="{name}">(.*?)</label>', page.text)[1]
        options = re.findall(r'<option value="([^"]*)"( selected)?>(.*?)</option>', body)
        [selected] = [words for _, is_selected, words in options if is_selected]
        found[f"{label} again" if label in found else label] = (
            name,
            {words: html.unescape(value) for value, _, words in options},
            selected,
        )
    return found


def shown(page):
    return {label: selected for label, (_, _, selected) in menus(page).items()}


def send(client, page, picks=(), **more):
    """The preview's form as a browser sends it, after picking these options by their labels."""
    hidden = re.findall(r'name="(previewed|layout|seen)" value="([^"]*)"', page.text)
    fields = {name: html.unescape(value) for name, value in hidden}
    for label, (name, options, selected) in menus(page).items():
        fields[name] = options[dict(picks).get(label, selected)]
    return client.post(page.request["PATH_INFO"], fields | more, follow=True)
