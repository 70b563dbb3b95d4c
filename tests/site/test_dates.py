from datetime import UTC, datetime

import pytest
from django.conf import settings

from characters.campaigns.tokens import issue

MADE = datetime(2027, 1, 2, 16, 10, tzinfo=UTC)  # 05:10 on 3 January in Auckland.


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("Pacific/Auckland", "3 January 2027"),
        ("America/Los_Angeles", "2 January 2027"),
        ("../../etc", "2 January 2027"),
        ("Pacific", "2 January 2027"),
    ],
)
def test_a_date_is_in_the_viewers_zone_or_else_in_utc(gm, gm_client, zone, day):
    issue(gm.user, "Bot")
    gm.user.tokens.update(made=MADE, used=MADE)
    gm_client.cookies["zone"] = zone
    assert gm_client.get("/tokens/").text.count(f">{day}</time>") == 2


def test_no_template_writes_a_date_by_itself():
    for template in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"):
        assert "strftime" not in template.read_text(), f"{template}: use the day filter"
