"""The rules in brief. The page shows the campaign's own choices beside each."""

from functools import partial

from combat.rules import Section
from combat.rules.systems.own.house_rules import NAMES

_EXTREMES = ("criticals", "critical", "fumbles", "fumble")
_section = partial(Section, origin="house")
REFERENCE = (
    _section(
        "order",
        "The order of play",
        [
            "The highest initiative acts first. A side that rolls as one adds nothing to its dice. "
            "When everyone acts at once, choices are secret until all are in, and one who falls "
            "still strikes his blow."
        ],
        switches=["order", "initiative_dice"],
        terms=["Initiative", "Initiative roll"],
    ),
    _section(
        "attack",
        "Attacking",
        [
            "Against a defence, the dice and the bonus must reach it. Rolling under, the dice must "
            "not pass the skill less the foe’s defence. In an opposed roll both add their figures, "
            "and a tie goes to the defender. A pool has as many dice as the figure, up to 30, and "
            "needs as many successes as the foe’s defence.",
            "Coming from behind or out of hiding gives advantage. Shooting into cover, or with a "
            "foe on you, takes it away. These and any conditions are added up, so they can cancel.",
        ],
        switches=["attack", "dice", "success_from", "advantage", *_EXTREMES],
        terms=["Attack", "Attack roll", "Defence", "Defence roll", "Margin", "Advantage"],
    ),
    _section(
        "damage",
        "Damage and healing",
        [
            "A hit deals the weapon’s dice, or the attacker’s own, and his damage bonus. Armour "
            "comes off last. Healing counts up from 0, so any healing brings one who is out round."
        ],
        switches=["armour", "zero", "rolled_health"],
        terms=["Damage", "Damage roll", "Damage taken", "Critical", "Armour", "Hit dice"],
    ),
    _section(
        "checks",
        "Figures and checks",
        ["A check throws the attack’s dice with another figure. A pool needs one success."],
        switches=["check", "step", *(f"{figure}_name" for figure in NAMES)],
        terms=["Check", "Check roll"],
    ),
)
