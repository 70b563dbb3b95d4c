"""The five kinds of attack roll, checks, damage and healing."""

from typing import Literal, NamedTuple

from combat.rules import Dice, Outcome, WrittenDice, throw
from combat.rules.systems.own.events import Damaged, Fate
from combat.rules.systems.own.fighter import Fighter, Table
from combat.rules.systems.own.house_rules import FURTHER, House
from combat.rules.systems.own.sheet import Weapon

Result = Literal["fumble", "miss", "hit", "critical"]
LARGEST_POOL = 30


class Trial(NamedTuple):
    """The bare numbers of one roll, so that exact odds can remember it."""

    attack: str
    dice: WrittenDice
    success_from: int
    what: str
    edge: int = 0
    """Above 0 he keeps the better of two rolls, and below 0 the worse."""
    criticals: int = 0
    fumbles: int = 0


def to_hit(table: Table, me: Fighter, foe: Fighter, weapon: Weapon | None, paces: int) -> Result:
    house = me.house
    if house.attack == "sure":
        return "hit"
    edge = _advantage(table, me, foe, paces)
    terms, guard = me.attack_terms(weapon), foe.defence_terms()
    if house.advantage == "step":
        edge, terms["advantage"] = 0, edge * house.step
    if house.attack == "opposed":
        guard["roll"] = table.subrule(throw, foe, house.thrown, "Defence roll")
    defence = table.sum("Defence", foe, guard)
    trial = _trial(house, "Attack roll", max(-1, min(1, edge)), house.criticals, house.fumbles)
    return table.subrule(_attempt, me, trial, table.sum("Attack", me, terms), defence)


def _advantage(table: Table, me: Fighter, foe: Fighter, paces: int) -> int:
    if not (table.fight.field or me.effects or foe.effects):
        return 0
    ground = table.fight.relation(me, foe, paces)
    terms = {"cover": -ground.in_cover, "beset": -ground.beset, "surprise": int(ground.unforeseen)}
    if foe.modifier("Foes’ advantage"):
        terms["foe"] = table.sum("Foes’ advantage", foe)
    has_any = any(terms.values()) or me.modifier("Advantage")
    return table.sum("Advantage", me, terms) if has_any else 0


def _trial(house: House, what: str, *rest: int) -> Trial:
    return Trial(house.attack, house.thrown, house.success_from, what, *rest)


def _attempt(table: Table, me: Fighter, trial: Trial, figure: int, against: int) -> Result:
    size = min(figure, LARGEST_POOL) if trial.attack == "pool" else 0
    roll, dice = table.subrule(_kept_roll, me, trial, size), trial.dice
    if trial.attack == "pool":
        margin = table.sum("Margin", me, successes=max(0, roll), against=-against)
        if trial.fumbles and roll <= -trial.fumbles:
            return "fumble"
        if roll <= 0 or margin < 0:
            return "miss"
        return "critical" if 0 < trial.criticals <= margin else "hit"
    from_best, from_worst = dice.most - roll, roll - dice.least
    if trial.attack == "under":
        from_best, from_worst, roll = from_worst, from_best, -roll
    margin = table.sum("Margin", me, roll=roll, figure=figure, against=-against)
    if from_best < trial.criticals:
        return "critical"
    if from_worst < trial.fumbles:
        return "fumble"
    # In an opposed roll a tie goes to the defender.
    return "hit" if margin >= (trial.attack == "opposed") else "miss"


def _kept_roll(table: Table, me: Fighter, trial: Trial, size: int) -> int:
    def once() -> int:
        if trial.attack != "pool":
            return table.subrule(throw, me, trial.dice, trial.what)
        pool = Dice(size, trial.dice.most)
        return table.successes(me, pool, trial.what, trial.success_from) if size > 0 else 0

    if not trial.edge:
        return once()
    wants_high = (trial.edge > 0) != (trial.attack == "under")
    kept, other = sorted((once(), once()), reverse=wants_high)  # The log shows the first dice.
    return table.sum("One of two rolls", me, kept=kept, other=other, dropped=-int(other))


def check(table: Table, me: Fighter, test: str, difficulty: int) -> bool:
    """A stock condition still finds its figure after the GM has renamed that."""
    house = me.house
    fields = {name.casefold(): field for name, field in house.checks.items()}
    stock = {name.casefold(): f"check_{n}" for n, name in enumerate(FURTHER, 1)}
    field = (stock | fields).get(test.casefold())
    name = field and (getattr(house, f"{field}_name") or test)
    terms = {name: getattr(me.sheet, field)} if field and name else {}
    terms["difficulty"] = -house.step * difficulty
    trial, needs = _trial(house, "Check roll"), house.check
    if house.attack in ("under", "pool"):
        terms["ordinary"], needs = house.check, 0
    elif house.attack == "opposed":
        trial = trial._replace(attack="against")
    return table.subrule(_attempt, me, trial, table.sum("Check", me, terms), needs) == "hit"


def damage_of(table: Table, me: Fighter, foe: Fighter, weapon: Weapon, result: Result) -> int:
    dice, how = me.sheet.damages[weapon.name], me.house.critical if result == "critical" else ""
    rolled = dice.most if how == "most" else table.subrule(_damage_dice, me, dice, how == "dice")
    damage = table.sum("Damage", me, dice=rolled, added=dice.constant, bonus=me.sheet.damage_bonus)
    if how == "double":
        damage = table.product("Critical", me, damage=damage, doubled=2)
    return through_armour(table, foe, damage)


def _damage_dice(table: Table, me: Fighter, dice: WrittenDice, twice: bool) -> int:
    first = table.subrule(throw, me, dice, "Damage roll")
    if not twice:
        return first
    again = table.subrule(throw, me, dice, "Damage roll")
    return table.sum("Critical", me, dice=first, again=again)


def through_armour(table: Table, victim: Fighter, damage: int) -> int:
    if victim.house.armour:
        armour = table.sum("Armour", victim, {victim.house.armour_name: victim.sheet.armour})
        damage = table.sum("Damage taken", victim, dealt=damage, armour=-armour)
    return max(0, damage)


def hurt(
    table: Table, victim: Fighter, damage: int, cause: str, by: int = 0, *, critical: bool = False
) -> Outcome:
    left = victim.hit_points - damage
    fate: Fate = "falls" if left <= 0 and not victim.down else ""
    if damage and victim.dies_at(left) and not (victim.dead or (by and table.fight.brawl)):
        fate = "dies"
    blow = table.tell(Damaged(victim.id, int(damage), fate, cause, by, critical))
    return Outcome(f"hit:{blow.damage}", hit=True, wound=blow.damage > 0, drop=blow.fate != "")
