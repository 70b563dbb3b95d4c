"""Junk posted to any address gives no server error, and what was typed comes back."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from tests.forms.browserless import submitted
from tests.site.showcase import Showcase

NASTY = ["a\0b", "\ud800", "9" * 5000, str(2**63), "x" * 20_000]
JUNK = st.sampled_from([*NASTY, "", "-1", "1e9", "²"]) | st.text(max_size=8)
FORM = re.compile(r"<form([^>]*)>(.*?)</form>", re.DOTALL)
NAME = re.compile(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"')
TEXT = re.compile(r'<(?:textarea|input(?![^>]*type="(?!text")))[^>]* name="([^"]+)"')


class Forms:
    """Every address, and the forms that some page posts to it."""

    def __init__(self):
        self.show = Showcase("stance")
        self.addresses = {
            paths[0]: access for access, paths in self.show.addresses() if "/sign-out/" not in paths
        }
        self.gm = Client()
        self.gm.force_login(self.show.gm.user)
        self.forms = {}
        for address in self.addresses:
            page = self.client(address).get(address).content.decode(errors="replace")
            for tag, body in FORM.findall(page):
                if "post" in tag:
                    action = re.search(r'(?:action|hx-post)="([^"?#]+)', tag)
                    self.forms.setdefault(action[1] if action else address, body)

    def client(self, address):
        return Client() if self.addresses.get(address) == "public" else self.gm

    def post(self, address, changes):
        fields = dict(submitted(self.forms.get(address, "")).lists()) | changes
        body = urlencode(fields, doseq=True, errors="surrogatepass")
        with transaction.atomic():
            reply = self.client(address).post(
                address, body, "application/x-www-form-urlencoded", headers={"HX-Request": "true"}
            )
            transaction.set_rollback(True)
        return reply


@pytest.fixture
def site_forms(db):
    return Forms()


def test_junk_gives_no_server_error(site_forms):
    assert len(site_forms.forms) > 30

    @settings(
        max_examples=3,
        phases=[Phase.explicit, Phase.generate],
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(JUNK, st.none() | st.integers(0, 99))
    def check(junk, only):
        for address in site_forms.addresses.keys() | site_forms.forms.keys():
            names = NAME.findall(site_forms.forms.get(address, "")) or ["value"]
            spoilt = names if only is None else [names[only % len(names)]]
            reply = site_forms.post(address, dict.fromkeys(spoilt, junk))
            assert reply.status_code < 500, address

    for junk in NASTY:
        check = example(junk, None)(check)
    check()


@pytest.mark.parametrize("junk", ["x" * 20_000, "\0"], ids=["too long", "NUL"])
def test_refused_text_comes_back_as_it_was_typed(site_forms, junk):
    lost, tried = [], 0
    for address, form in site_forms.forms.items():
        names = sorted(submitted(form).keys() & TEXT.findall(form))
        typed = {name: f"<typed {n}>{junk}" for n, name in enumerate(names)}
        if typed:
            tried += 1
            page = unescape(site_forms.post(address, typed).text)
            lost += [(address, name) for name, text in typed.items() if text not in page]
    assert tried > 15
    assert lost == []
