"""From a hit to a wound: location, damage, and what a bare hand suffers in return."""

from collections.abc import Collection

from combat.rules.systems.jorune.charts import ARMS, D10, D20, LEGS, Chart, Grade, grade_of
from combat.rules.systems.jorune.choices import EXCEPTIONAL, Aim, Chink, Damage, Hit, Pull, can_aim
from combat.rules.systems.jorune.events import Blow, SeeksChink, Wounded
from combat.rules.systems.jorune.fighter import Fighter, Table
from combat.rules.systems.jorune.items import ONE_HANDED
from combat.rules.systems.jorune.round_state import RoundState
from combat.rules.systems.jorune.sheet import modifier_of

LOCATION, DAMAGE, CHINK = "Location", "Damage roll", "Chink roll"
STRIKING_LIMBS = {"fist": ARMS, "kick": LEGS}


def strike(table: Table, hit: Hit) -> Blow:
    me, foe = hit.attacker, hit.defender
    if len(foe.sheet.protection) == 1:
        hit.location = hit.chart.locations[0]
    elif can_aim(me, hit.profile) and (aim := table.ask(Aim(me, hit, strike)).aim):
        hit.location = _aimed_location(table, hit, aim)
        if not hit.location:
            return table.tell(Blow(foe.id, "", "none", "", by=me.id, aimed=True))
    else:
        if not (_can_pull(hit) and me.orders.get(Pull.key) == Pull.ASK_ME):
            table.throw_together(me, (D20, LOCATION), (D10, DAMAGE), against=foe.id)
        hit.location = roll_location(table, me, hit.chart)
    return _damage(table, hit)


def roll_location(table: Table, who: Fighter, chart: Chart, *, on_himself: bool = False) -> str:
    return chart.locations[table.subrule(_location_step, who, chart.places, on_himself)]


def _location_step(table: Table, who: Fighter, places: tuple[int, ...], on_himself: bool) -> int:
    return places[table.roll(who, D20, LOCATION, 0 if on_himself else who.target) - 1]


def _aimed_location(table: Table, hit: Hit, aim: Collection[str]) -> str:
    """Empty if no try finds it."""
    chart = hit.chart
    place = table.subrule(_aim_step, hit.attacker, chart.places, chart.faces_of(aim), hit.tries)
    return "" if place is None else chart.locations[place]


def _aim_step(
    table: Table, who: Fighter, places: tuple[int, ...], wanted: tuple[int, ...], tries: int
) -> int | None:
    face = table.tries(who, D20, LOCATION, tries, wanted)
    return places[face - 1] if face else None


def _can_pull(hit: Hit) -> bool:
    return hit.attacker.house.pulled_blows and not hit.profile.range


def _damage(table: Table, hit: Hit) -> Blow:
    if _can_pull(hit):
        hit.pull = table.ask(Pull(hit.attacker, hit, _damage)).pull
    if table.fight.brawl and not hit.pull and hit.attacker.orders.get(Pull.key) != Pull.ASK_ME:
        hit.pull = Pull(hit.attacker, hit, _damage).by_order(table.fight, "death").pull
    hit.damage = roll_damage(table, hit, DAMAGE)
    return _wound(table, hit)


def _wound(table: Table, hit: Hit) -> Blow:
    me, foe, location = hit.attacker, hit.defender, hit.location
    grade, recoil, natural_ten = hit.damage
    chink = natural_ten and me.house.chinks and table.ask(Chink(me, hit, _wound)).chink
    if chink:
        # In a branch of its own, so that the dice so far explain the blow and not this line.
        table.together(_give_up_the_ten, [me])
        grade, recoil, _ = roll_damage(table, hit, CHINK)
    verb, drops = hit.profile.weapon.verb, dropped(foe, location, grade)
    how = hit.exceptional, False, chink, recoil, hit.profile.range > 0, hit.quarter
    return table.tell(Blow(foe.id, location, grade, verb, drops, me.id, *how))


def _give_up_the_ten(table: Table, me: Fighter) -> None:
    table.tell(SeeksChink(me.id, by_order=me.orders.get(Chink.key) != Chink.ASK_ME))


def roll_damage(table: Table, hit: Hit, what: str) -> Damage:
    me, foe = hit.attacker, hit.defender
    protection = protection_of(table, foe, hit.location, chink=what == CHINK)
    exceptional = EXCEPTIONAL if hit.exceptional else 0
    terms = hit.profile.damage, hit.heavy_hit, exceptional, hit.pull, protection
    bare = hit.profile.weapon.grip in STRIKING_LIMBS and me.house.self_injury
    return table.subrule(_damage_step, me, what, _uncounted(hit) if bare else None, *terms)


def protection_of(table: Table, fighter: Fighter, location: str, *, chink: bool = False) -> int:
    armour, size = fighter.sheet.protection[location]
    if chink:
        return table.sum("Size", fighter, {"size": size})
    return table.sum("Armour", fighter, {"armour": armour, "size": size})


def _uncounted(hit: Hit) -> int:
    """The part of a punch's or kick's damage that has no bearing on hurting himself."""
    house, strength = hit.attacker.house, modifier_of(hit.attacker.sheet.strength)
    weapon = 0 if house.self_injury_counts_weapon else hit.profile.weapon.damage
    return weapon + (0 if house.self_injury_counts_strength else strength) - hit.pull


def _damage_step(
    table: Table, who: Fighter, what: str, uncounted: int | None, *figures: int
) -> Damage:
    own, heavy_hit, exceptional, pull, protection = figures
    roll = table.roll(who, D10, what, who.target)
    terms = {"roll": roll, "sheet": own, "heavy hit": heavy_hit, "exceptional": exceptional}
    terms["pulled"], terms["Armour"] = -pull, -protection
    damage = table.sum("Damage", who, terms)
    recoil = 0 if uncounted is None else max(0, uncounted - damage)
    return grade_of(damage), recoil, roll == D10.sides


def dropped(fighter: Fighter, location: str, grade: Grade) -> str:
    """The weapon that this wound makes him drop, if any."""
    if not fighter.house.dropped_weapons or grade in ("none", "superficial"):
        return ""
    weapon = fighter.arsenal.held.weapon
    return weapon.name if weapon.grip in ONE_HANDED and location == fighter.weapon_arm else ""


def hurt_himself(table: Table, state: RoundState, recoil: int) -> None:
    me, grip = state.fighter, state.profile.weapon.grip
    limbs = [limb for limb in STRIKING_LIMBS.get(grip, ()) if limb not in me.crippled]
    if not limbs:
        return
    is_left = len(limbs) > 1 and table.roll(me, D10, "Which limb (odd is left)") % 2
    limb = limbs[0] if is_left else limbs[-1]
    guard = me.sheet.gauntlets if grip == "fist" else me.sheet.boots
    armour = max(me.sheet.protection[limb].armour, guard.armour if guard else 0)
    grade = grade_of(table.sum("Self-injury", me, recoil=recoil, armour=-armour))
    if grade != "none":
        table.tell(Wounded(me.id, limb, grade, f"from the {'punch' if grip == 'fist' else 'kick'}"))
