"""The dice tray rolls what people type, or says why it cannot."""

import pytest

from combat.rules.core.notation import UnreadableRollError
from combat.rules.core.workings import rolls_in
from combat.rules.live.tray import roll_for


class Loaded:
    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, least, most):
        assert least <= self.faces[0] <= most
        return self.faces.pop(0)


def roll(typed, *faces, purpose=""):
    dice = Loaded(*faces)
    event, working = roll_for("Pat", typed, purpose, dice)
    assert dice.faces == []
    assert event.result == working.value
    return event, working


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d6", [4], 4),
        ("D20", [20], 20),
        ("2D6 + 1", [6, 3], 10),
        ("d%", [100], 100),
        ("3 d 4 − 2 + 5", [1, 2, 4], 10),
        ("d20-d4", [20, 4], 16),
        ("-d6", [6], -6),
        ("d6+d6+0", [1, 2], 3),
        ("100d1000", [1000] * 100, 100_000),
        *[(f"1d6{dash}1", [4], 3) for dash in "-\u2010\u2011–—−\uff0d"],
        ("1d20 + -1", [10], 9),
        ("1d20 - -1", [10], 11),
        ("\uff12\uff44\uff16\uff0b\uff11", [2, 3], 6),
        ("d٦", [6], 6),
        ("4d6kh3", [3, 1, 6, 3], 12),
        ("4d6k3", [3, 1, 6, 3], 12),
        ("4d6dl1", [3, 1, 6, 3], 12),
        ("4d6 drop lowest", [3, 1, 6, 3], 12),
        ("4d6dh1", [3, 1, 6, 3], 7),
        ("2d20kl1", [17, 5], 5),
        ("2D20KH + 3", [17, 5], 20),
        ("2d20kh2", [17, 5], 22),
        ("1d6!", [5], 5),
        ("1d6!", [6, 6, 2], 14),
        ("2d6!kh1", [6, 1, 5], 7),
        ("d2!", [2] * 21, 42),
        ("2d6 x 10", [3, 4], 70),
        ("2d6*2 + 1", [3, 4], 15),
        ("100 - 4d6kh3×2", [3, 1, 6, 3], 76),
        ("/r d20+1", [7], 8),
    ],
)
def test_the_tray_adds_up(typed, faces, total):
    assert roll(typed, *faces)[0].result == total


@pytest.mark.parametrize(
    ("typed", "dice", "purpose"),
    [
        ("1d20+4 perception", "1d20+4", "perception"),
        ("1d20 + 4 for Élan’s nerve", "1d20 + 4", "Élan’s nerve"),
        ("1d20+4 # spot the ambush", "1d20+4", "spot the ambush"),
        ("d20 - stealth", "d20", "stealth"),
        ("Perception: d20+4", "d20+4", "Perception"),
        ("d6 damage", "d6", "damage"),
        ("d20 knowledge", "d20", "knowledge"),
        ("d6 xp", "d6", "xp"),
        ("d20 vs 15", "d20", "vs 15"),
    ],
)
def test_words_become_the_purpose(typed, dice, purpose):
    event, _ = roll(typed, 3)
    assert (event.dice, event.purpose) == (dice, purpose)


def test_words_join_a_purpose_that_is_given_as_well():
    assert roll("d20 perception", 3, purpose="the door")[0].purpose == "perception, the door"


def test_dropped_and_exploded_dice_are_in_the_working():
    _, working = roll("3d6!kh2", 6, 4, 1, 5)
    assert [(part.label, part.faces, part.value) for part in rolls_in([working])] == [
        ("Roll", (6, 1, 5), 12),
        ("Exploded", (4,), 4),
        ("Dropped", (1,), -1),
    ]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        *[(typed, "like 2d6 + 1") for typed in ("", "7", "d", "lots", "4dF", "(2d6+1)*2")],
        *[(typed, "1 to 100 dice, of 2 to 1000") for typed in ("d1", "0d6", "101d6", "d1001")],
        ("+d4" * 11, "at most 10 terms"),
        ("d6 " + "a" * 200, "at most 200 characters"),
        ("2d6kh3", "at most the 2 rolled"),
        ("2d6dl2", "at least 1 die"),
        ("2d6+", "“+”"),
        ("2d6 1", "“1”"),
        ("2d6/2", "“/2”"),
        ("d6²", "“²”"),
        ("d6+1.5", "“.5”"),
        ("d20 + STR", "“+ STR”"),
        ("4d6r1", "“r1”"),
        ("4d6 r1", "“r1”"),
        ("d6 d8", "“d8”"),
        ("2d6 plus 3", "“plus 3”"),
        ("d20 perception +4", "“perception +4”"),
        ("d8 cutting and 1d6 fire", "“cutting and 1d6 fire”"),
        ("d20 with advantage", "2d20kh1"),
    ],
)
def test_the_tray_refuses_what_it_might_misread(typed, says):
    with pytest.raises(UnreadableRollError) as refusal:
        roll(typed)
    assert says in str(refusal.value)
