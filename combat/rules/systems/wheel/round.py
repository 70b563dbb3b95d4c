"""A round: declare, split the points, throw the dice, and deal the damage."""

from collections.abc import Mapping, Sequence

from combat.rules.core.common_events import take_common_action
from combat.rules.systems.wheel.allotting import EVEN, Allot
from combat.rules.systems.wheel.announcing import Announce
from combat.rules.systems.wheel.blows import attack_total, blow_damage, defence_total
from combat.rules.systems.wheel.declaring import Declare, still_possible
from combat.rules.systems.wheel.events import (
    ActsFirst,
    Alerted,
    Damaged,
    Faced,
    Falls,
    ForgoesDefence,
    HasShot,
    Misses,
    Readies,
)
from combat.rules.systems.wheel.fighter import Fighter, Table
from combat.rules.systems.wheel.parts import Blow, Declaration, Part, engage

LEAVING = ("yield", "flee")


def play_round(table: Table) -> None:
    parts = engage(table.fight, _declarations(table))
    if table.fight.house.defence_stage:
        _announce_defences(table, parts)
    _allot(table, parts)
    _throw_dice(table, parts)
    attackers = [part for part in parts.values() if part.blows]
    if first := [part for part in attackers if part.penalty is not None]:
        for part in first:
            table.tell(ActsFirst(part.fighter.id))
        later = [part for part in attackers if part not in first]
        _exchange_blows(table, first, later)
        attackers = [part for part in later if part.fighter.active]
    _exchange_blows(table, attackers, ())
    for part in parts.values():
        if part.fighter.active:
            _finish(table, part)
        part.disengage()


def _declarations(table: Table) -> list[tuple[Fighter, Declaration]]:
    """Whoever the GM has since stopped from doing what he declared, declares again."""
    fight = table.fight
    declarations = _declare(table, fight.active())
    while not fight.seems_decided and (
        thwarted := [f for f, own in declarations.items() if not still_possible(fight, f, own)]
    ):
        declarations |= _declare(table, thwarted)
    # Whoever the GM has hidden since he declared an attack must not turn up in a foe's prompt.
    return [
        (f, own) for f, own in declarations.items() if not (f.hidden and own.action == "attack")
    ]


def _declare(table: Table, fighters: Sequence[Fighter]) -> dict[Fighter, Declaration]:
    shooting = {f.side for f in table.fight.fighters.values() if f.may_shoot}

    def ask(table: Table, fighter: Fighter) -> tuple[Fighter, Declaration]:
        if fighter.state.helpless:
            return fighter, Declaration("defend")
        archers = bool(shooting - {fighter.side})
        return fighter, table.ask(Declare(fighter, archers))

    declarations = table.together(ask, fighters)
    for fighter, declared in declarations:
        if declared.weapon and declared.weapon != fighter.arm.name:
            table.tell(Readies(fighter.id, declared.weapon))
        if declared.action != "defend" and declared.action not in LEAVING:
            take_common_action(table, fighter, declared.action, declared.target)
        if declared.no_defence:
            table.tell(ForgoesDefence(fighter.id))
    return dict(declarations)


def _announce_defences(table: Table, parts: Mapping[int, Part]) -> None:
    def ask(table: Table, fighter: Fighter) -> None:
        part = parts[fighter.id]
        if part.parried():
            part.ignore(table.ask(Announce(fighter, part)).ignored)

    table.together(ask, [part.fighter for part in parts.values()])


def _allot(table: Table, parts: Mapping[int, Part]) -> None:
    def ask(table: Table, fighter: Fighter) -> None:
        part = parts[fighter.id]
        if len(part.blows) + len(part.defences) > 1:
            part.points = table.ask(Allot(fighter, part)).points
        else:
            part.points = part.divided(EVEN)

    table.together(ask, [part.fighter for part in parts.values()])


def _throw_dice(table: Table, parts: Mapping[int, Part]) -> None:
    """Every roll of the round at once, so that real dice can be entered in one go."""

    def throw_all(table: Table, fighter: Fighter) -> None:
        part = parts[fighter.id]
        points, totals = part.points, part.totals

        def throw(table: Table, roll: "Blow | Part") -> None:
            if isinstance(roll, Part):
                totals[roll.key] = defence_total(table, part, roll)
            elif points[roll.key]:
                totals[roll.key] = attack_total(table, part, points[roll.key], roll.target)

        rolls: list[Blow | Part] = [*part.blows, *part.attackers]
        table.together(throw, rolls)

    table.together(throw_all, [part.fighter for part in parts.values()])


def _exchange_blows(table: Table, attackers: Sequence[Part], later: Sequence[Part]) -> None:
    """These attacks happen at once, so all of them land before anyone falls."""
    fallen = []
    for part in attackers:
        for blow in part.blows:
            for foe in blow.strikes if blow.key in part.totals else ():
                stood = not foe.fighter.down
                _strike(table, part, foe, part.totals[blow.key])
                if stood and foe.fighter.down:
                    fallen.append(foe)
    for foe in fallen:
        table.tell(Falls(foe.fighter.id, foe in later))


def _strike(table: Table, attacker: Part, defender: Part, attack: int) -> None:
    me, victim, arm = attacker.fighter, defender.fighter, attacker.arm
    damage = blow_damage(table, attacker, victim, attack, defender.totals[attacker.key])
    if damage is None:
        table.tell(Misses(me.id, victim.id, arm.name, bool(arm.range)))
    else:
        table.tell(Damaged(victim.id, damage, arm.name, me.id))


def _finish(table: Table, part: Part) -> None:
    """He yields or gets away only now, since the blows declared against him complete."""
    fighter, attackers = part.fighter, part.attacker_ids
    if attackers != fighter.state.attackers:
        table.tell(Faced(fighter.id, attackers))
    if part.arm.range and part.blows and not fighter.state.has_shot:
        table.tell(HasShot(fighter.id))
    if attackers and fighter.state.unaware:
        table.tell(Alerted(fighter.id))
    if part.declared.action in LEAVING and not fighter.state.helpless:
        take_common_action(table, fighter, part.declared.action)
