"""Ann attacks Bob."""

from combat.rules.systems.stance.system import Stance
from tests.rules.playing import fight_of, named, sentences
from tests.rules.scripted import ScriptedTable

STANCE = Stance()


def duel(ann=None, bob=None, house=None):
    return fight_of(STANCE, {"Ann": ann or {}}, {"Bob": bob or {}}, house=house)


def wounded(**wounds):
    return {"state": {"wounds": wounds}}


def attack(fight, faces, *, aim="head", to="left_leg", spend=0, **turn):
    """Play Ann's turn. It fails unless she throws exactly these dice."""
    defence = {"spend": spend} | ({"location": to} if to else {})
    choices = {
        "Ann": {
            "turn": {"action": "attack", "attack": "standard", **turn},
            "aim": {"location": aim},
        },
        "Bob": {"defend": defence},
    }
    ann = named(fight, "Ann")
    ann.tactic = "cautious"
    table = ScriptedTable(fight, {"Ann": faces}, choices)
    STANCE.turn(table, ann)
    assert table.dice["Ann"] == []
    return table


def wounds_of(fight, name="Bob"):
    return named(fight, name).state.wounds


def last_line(table, *unknown):
    return sentences(table.fight, table.told, *unknown)[-1]
