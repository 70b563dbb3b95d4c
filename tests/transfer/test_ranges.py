"""Chimera's weapons from spreadsheets, which need not give a range."""

import pytest

from tests.transfer.spreadsheets import send
from tests.transfer.test_matching import figures, previewed  # noqa: F401 - a fixture


@pytest.mark.parametrize(
    ("text", "ranged", "paces"),
    [
        ("Name,Kind,Ranged\nDart,weapon,yes", True, 40),
        ("Name,Kind,Ranged,Range\nDart,weapon,yes,", True, 40),
        ("Name,Kind,Range\nDart,weapon,20", True, 20),
        ("Name,Kind,Ranged,Range in paces\nDart,weapon,no,", False, 0),
    ],
)
def test_either_column_makes_a_missile(previewed, gm_client, text, ranged, paces):  # noqa: F811
    campaign, page = previewed("chimera", "armoury", text)
    send(gm_client, page, then="import")
    assert figures(campaign, "Dart", "ranged", "range") == [ranged, paces]
