"""Finds what the oldest supported Safari lacks in a template."""

import re
from html.parser import HTMLParser

from tests.compat.support import lacks

JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)


class _Finder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = set()

    def handle_starttag(self, tag, attributes):
        element = ("html", "elements", tag)
        if lacks(*element):
            self.found.add(f"<{tag}>")
        for name, value in attributes:
            for path in [(*element, name), ("html", "global_attributes", name)]:
                if lacks(*path):
                    self.found.add(f"<{tag} {name}>")
                elif lacks(*path, value) or lacks(*element, f"{name}_{value}"):
                    self.found.add(f"<{tag} {name}={value}>")


def lacking_in_template(text):
    finder = _Finder()
    finder.feed(JINJA.sub(" ", text))
    return finder.found
