"""One attack between humans, modelled in icepool from the rules as written."""

from collections import Counter
from fractions import Fraction

import icepool

SIDES = {"precision": 4, "standard": 6, "heavy": 8}
ARMOUR = {"light": 1, "heavy": 2}


def _parts(side):
    return side.get("sheet", {}), side.get("state", {}), side.get("choices", {})


def _stance(sheet, state):
    return state.get("stance", sheet.get("stance", 3))


def pool_size(question):
    sheet, state, choices = _parts(question["attacker"])
    foe_sheet, foe_state, _ = _parts(question["defender"])
    foe_wounds = foe_state.get("wounds", {})
    if question.get("house_rules", {}).get("stance_advantage"):
        edge = _stance(sheet, state) > _stance(foe_sheet, foe_state)
    else:
        edge = choices.get("outclassed", False) or any(t >= 3 for t in foe_wounds.values())
    both_arms = all(foe_wounds.get(arm, 0) < 4 for arm in ("left_arm", "right_arm"))
    shield = bool(foe_sheet.get("shield")) and both_arms
    bad_arm = state.get("wounds", {}).get(f"{sheet.get('handed', 'right')}_arm", 0) >= 3
    gained = choices.get("teammate", False) + choices.get("hampered", False) + edge
    return 2 + gained - choices.get("poor_footing", False) - bad_arm - shield


def _throw(question):
    """The kept die, and the most dice that are alike."""
    choices, size = question["attacker"].get("choices", {}), pool_size(question)
    die = icepool.d(SIDES[choices.get("attack", "standard")])
    if size >= 2:
        kept = -1 if choices.get("lunge") else -2
        return die.pool(size).expand().map(lambda faces: _kept_and_alike(faces, kept), star=False)
    small_pool = question.get("house_rules", {}).get("small_pool", "keep_die")
    if small_pool != "keep_die":
        die = die.lowest({"keep_lower": 3, "keep_lowest": 4}[small_pool] - size)
    return die.map(lambda face: (face, 1))


def _kept_and_alike(faces, kept):
    return faces[kept], max(Counter(faces).values())


def outcomes(question):
    target = question["attacker"].get("choices", {}).get("target", "head")
    sheet, state, choices = _parts(question["defender"])
    spend = min(choices.get("spend", 0), _stance(sheet, state))

    def result(face, alike):
        location = target if alike >= 2 else choices.get("direct_to", "torso")
        worn = sheet.get("armour", {}).get(location, "").lower()
        tier = face // 2 + 1 - (ARMOUR.get(worn, 0) if alike < 3 else 0) - spend
        old = state.get("wounds", {}).get(location, 0)
        return f"{location}:{min(5, max(tier, old + 1))}" if tier > 0 else "none"

    die = _throw(question).map(result, star=True)
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}
