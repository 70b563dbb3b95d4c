"""Finds what each button of a page would post, so that new ones are pressed with no new code."""

import json
import re
from html import unescape

from tests.forms.browserless import submitted

FORM = re.compile(r"<form([^>]*)>.*?</form>", re.DOTALL)
BUTTON = re.compile(r"<button([^>]*)>")
ATTRIBUTE = re.compile(r"""([\w:-]+)=(?:"([^"]*)"|'([^']*)')""")


def posts_on(page, address):
    """Each as its address and its fields."""
    for form in FORM.finditer(page):
        own = _attributes(form[1])
        if own.get("method") == "post" or "hx-post" in own:
            action = own.get("hx-post") or own.get("action") or address
            fields = dict(submitted(form[0]).lists()) | json.loads(own.get("hx-vals", "{}"))
            for button in map(_attributes, BUTTON.findall(form[0])):
                if button.get("type") != "button":
                    yield button.get("formaction", action), fields | _values(button)
    for button in map(_attributes, BUTTON.findall(page)):
        if "hx-post" in button:
            yield button["hx-post"], _values(button)


def _attributes(tag):
    return {name: unescape(one or other) for name, one, other in ATTRIBUTE.findall(tag)}


def _values(button):
    pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
    return pressed | json.loads(button.get("hx-vals", "{}"))
