"""The log's verb for a blow, by the weapon's name and how hard it was."""

import re

from combat.rules.core.display import Harm

# For a light, a serious, a grave and a felling blow. The first row whose words fit is used.
VERBS = {
    r"\w*bow|arrow|bolt|sling|dart|gun|pistol|rifle|musket|blaster": (
        ("grazes", "shoots", "shoots deep into", "shoots down")
    ),
    r"bite|fang|jaw|teeth|beak": ("nips", "bites", "savages", "drags down"),
    r"claw|talon": ("scratches", "claws", "mauls", "tears down"),
    r"horn|tusk|antler": ("grazes", "gores", "tosses", "impales"),
    r"\w*spear|pike|lance|javelin|trident|dagger|knife|rapier|sting": (
        ("pricks", "stabs", "pierces", "skewers")
    ),
    r"\w*sword|\w*axe|\w*blade|sabre|saber|scimitar|cutlass|halberd|glaive|scythe": (
        ("nicks", "cuts", "hacks into", "cuts down")
    ),
    r"\w*hammer|\w*staff|mace|club|cudgel|flail|maul|fist|kick|hoof|hooves": (
        ("bruises", "batters", "smashes", "clubs down")
    ),
}
PLAIN = ("grazes", "wounds", "tears into", "fells")


def verb_for(weapon: str, force: Harm, *, fells: bool = False) -> str:
    """What goes between two names: "Jain cuts down Trolloc 2"."""
    if not (force or fells):
        return "hits"
    name = weapon.casefold()
    fitting = (row for words, row in VERBS.items() if re.search(rf"\b(?:{words})s?\b", name))
    verbs = next(fitting, PLAIN)
    return verbs[-1 if fells else force - 1]
