"""How a prompt's odds are worded."""

from fractions import Fraction

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from combat.lab.prompt_odds import Alternative, Blow, Danger, Outlook, Prospect

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
AT_THUG, AT_TROLLOC = Blow("Thug", HALF, HALF, HALF), Blow("Trolloc", QUARTER, QUARTER, QUARTER)


def words(chosen, *rows):
    page = render_to_string("lab/prompt_odds.html", {"outlook": Outlook(chosen, {"Choice": rows})})
    return " ".join(strip_tags(page.replace("<", " <")).split())


@pytest.mark.parametrize(
    ("known", "risk", "cell"),
    [
        (Fraction(0), "unknown", "?"),
        (Fraction(1, 500), "unknown", "?"),
        (Fraction(1, 6), "≥16%", "≥16%"),
        (Fraction(999, 1000), "≥99%", "≥99%"),
    ],
)
def test_a_lower_bound_is_given_only_where_it_says_something(known, risk, cell):
    prospect = Prospect([AT_THUG], [], ["if he stands"], Danger(known, known, known, at_least=True))
    text = words(prospect, Alternative("weapon", "axe", "Axe", True, prospect))
    assert f"Risk {risk}" in text
    assert f"Axe 50% 50% 50% {cell} {cell}" in text
    assert "The rest is exact, if he stands." in text


def test_a_row_says_whom_its_figures_are_against():
    one, both = Prospect([AT_THUG], [], []), Prospect([AT_THUG, AT_TROLLOC], [], [])
    text = words(
        one,
        Alternative("further", [3], "Trolloc", False, both),
        Alternative("further", [4], "Myrddraal", False, one),
    )
    assert "Trolloc at Thug 50% 50% 50% – – at Trolloc 25% 25% 25%" in text
    assert "Myrddraal at Thug 50%" in text
