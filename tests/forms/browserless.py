"""Submits a page's form as a browser would, without one."""

from html.parser import HTMLParser

from django.http import QueryDict
from django.template import engines


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data = QueryDict(mutable=True)
        self.inert = []
        self.open = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("template", "fieldset"):
            self.inert.append(tag == "template" or "disabled" in attrs)
        if any(self.inert):
            return
        if tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs:
                self.data.appendlist(
                    attrs["name"], attrs.get("value", "on" if "checked" in attrs else "")
                )
        elif tag in ("select", "textarea"):
            self.open = tag, attrs["name"]
        elif (
            tag == "option" and self.open and ("selected" in attrs or self.open[1] not in self.data)
        ):
            self.data[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.data[self.open[1]] = data

    def handle_endtag(self, tag):
        if tag in ("template", "fieldset"):
            self.inert.pop()
        elif tag in ("select", "textarea"):
            self.open = None


def submitted(html, changes=()):
    fields = _Fields()
    fields.feed(html)
    for name, value in dict(changes).items():
        fields.data.setlist(name, value if isinstance(value, list) else [str(value)])
    return fields.data


def resubmit(client, address, changes=()):
    """Opens a page with one form, and posts it back with some changes."""
    return client.post(address, dict(submitted(client.get(address).text, changes).lists()))


def drawn(form):
    source = '{% from "forms/schema_form.html" import schema_fields %}{{ schema_fields(form) }}'
    return engines.all()[0].from_string(source).render({"form": form})
