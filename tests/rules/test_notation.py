"""Dice as a spreadsheet's cell gives them. The tray's tests cover whole formulas."""

import pytest

from combat.rules.core.dice import Dice
from combat.rules.core.notation import UnreadableRollError, read_dice, read_stated_total


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d8", (1, 8)),
        ("1d4 ", (1, 4)),
        ("1D10", (1, 10)),
        ("2 d 6", (2, 6)),
        ("\uff44\uff11\uff12", (1, 12)),
    ],
)
def test_plain_dice_are_read(text, dice):
    assert read_dice(text) == Dice(*dice)


@pytest.mark.parametrize("text", ["1-2", "8", "d8+1", "-d8", "d8!", "d8 fire", "d6²", "d6/d8", ""])
def test_anything_more_or_less_is_not_plain_dice(text):
    with pytest.raises(UnreadableRollError):
        read_dice(text)


@pytest.mark.parametrize(("text", "total"), [("22 (4d8+4)", 22), ("3(1d8 – 1)", 3)])
def test_a_figure_is_read_from_before_its_dice(text, total):
    assert read_stated_total(text) == total


@pytest.mark.parametrize("text", ["22", "4d8+4", "22 (30)", "22 (wounded)", "2-2 (4d8)"])
def test_other_brackets_are_not_passed_over(text):
    with pytest.raises(UnreadableRollError):
        read_stated_total(text)
