"""One fighter's turn: what he may do, what a tactic would do, and doing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat.rules.common import COMMON_ACTIONS, EffectBegins, EffectEnds, take_common_action
from combat.rules.controls import Allowed, Control, Option, Pick
from combat.rules.questions import Chances, Question
from combat.rules.therion.events import Casts, Paralysed, Treated, UsesUp, Wields
from combat.rules.therion.fighter import Fight, Fighter, Table
from combat.rules.therion.harm import damage_through, heal, hurt, strike
from combat.rules.therion.items import Spell
from combat.rules.therion.odds import blow_chances
from combat.rules.therion.tactics import Action, choose_action

MEANS = {"attack": "weapon", "finish": "weapon", "cast": "spell", "remedy": "remedy"}
"""The control that says what each action is done with."""

Use = tuple[str, str, list[Fighter]]


@dataclass
class TakeTurn(Question[Action]):
    key = "turn"
    title = "Your turn"
    answer = Action
    fighter: Fighter

    def controls(self, fight: Fight) -> Sequence[Control]:
        me = self.fighter
        uses = list(_uses(fight, me))
        actions = {action for action, _, _ in uses}
        offered = [
            Option("attack", "Attack"),
            Option("cast", "Cast a spell"),
            Option("treat", "Treat", "Stops the bleeding", once=True),
            Option("remedy", "Use a remedy", once=True),
            Option("finish", "Strike the fallen", once=True, minor=True),
        ]
        return [
            Pick(
                "action", "Action", [*(o for o in offered if o.value in actions), *COMMON_ACTIONS]
            ),
            *(_means(control, uses) for control in ("weapon", "spell", "remedy")),
            Pick("target", "Target", _targets(uses)),
        ]

    def tactic(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter, sees_numbers=True)

    def advice(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter, sees_numbers=False)

    def chances(self, fight: Fight, answer: Action) -> Sequence[Chances]:
        if answer.action != "attack":
            return ()
        me, foe = self.fighter, fight.fighters[answer.target]
        blows = [blow_chances(fight, me, foe, me.sheet.weapons[answer.weapon])]
        if not foe.paralysed and fight.can_target(foe, me, melee=not foe.weapon.ranged):
            blows.append(blow_chances(fight, foe, me, foe.weapon, "with the weapon now in hand"))
        return blows


def _uses(fight: Fight, me: Fighter) -> Iterator[Use]:
    """Each action that he can take, with what, and on whom."""
    friends = [me, *(ally for ally in fight.allies(me) if not ally.dead)]
    hurt_friends = [friend for friend in friends if friend.state.lost]
    at_range = fight.foes(me, melee=False)
    by_spell = {"harm": at_range, "curse": at_range, "heal": hurt_friends, "bless": friends}
    uses = [
        *(
            ("attack", name, at_range if weapon.ranged else fight.foes(me))
            for name, weapon in me.sheet.weapons.items()
        ),
        *(("cast", name, by_spell[spell.does]) for name, spell in me.sheet.spells.items()),
        *(
            ("finish", name, _fallen_foes(fight, me, melee=not weapon.ranged))
            for name, weapon in me.sheet.weapons.items()
        ),
        *(("remedy", name, hurt_friends) for name in me.remedies()),
        ("treat", "", [f for f in fight.fighters.values() if _can_treat(fight, me, f)]),
    ]
    return (use for use in uses if use[2])


def _can_treat(fight: Fight, me: Fighter, patient: Fighter) -> bool:
    """An ally at any time; a foe too, once the fighting is done."""
    in_reach = patient.presence == "present" and not patient.hidden
    return patient.bleeding and in_reach and (patient.side == me.side or fight.decided)


def _fallen_foes(fight: Fight, me: Fighter, *, melee: bool) -> list[Fighter]:
    if fight.truce or (melee and me.out_of_melee):
        return []
    return [
        foe
        for foe in fight.fighters.values()
        if foe.down and not foe.dead and foe.side != me.side
        if foe.presence == "present" and not foe.hidden and not (melee and foe.out_of_melee)
    ]


def _means(control: str, uses: Sequence[Use]) -> Pick:
    actions: dict[str, Allowed] = {}
    for action, name, _ in uses:
        if MEANS.get(action) == control:
            actions.setdefault(name, []).append(action)
    options = [Option(name, name, when=[{"action": own}]) for name, own in actions.items()]
    served: Allowed = [action for action, means in MEANS.items() if means == control]
    return Pick(control, control.title(), options, when=[{"action": served}])


def _targets(uses: Sequence[Use]) -> list[Option]:
    cases: dict[Fighter, dict[str, Allowed]] = {}
    for action, name, targets in uses:
        for target in targets:
            cases.setdefault(target, {}).setdefault(action, []).append(name)
    return [
        Option(
            target.id,
            fighter=target.id,
            when=[
                {"action": [action], **({MEANS[action]: names} if action in MEANS else {})}
                for action, names in by_action.items()
            ],
            # Or else the foe he has just felled would be filled in as the one to treat.
            once=target.down,
        )
        for target, by_action in cases.items()
    ]


def take_turn(table: Table, fighter: Fighter) -> None:
    if fighter.paralysed:
        table.tell(Paralysed(fighter.id))
        return
    choice = table.ask(TakeTurn(fighter))
    target = table.fight.fighters.get(choice.target, fighter)
    foe = target.id if target.side != fighter.side and target.active else 0
    if take_common_action(table, fighter, choice.action, foe):
        return
    if choice.action in ("attack", "finish"):
        _attack(table, fighter, target, choice)
    elif choice.action == "cast":
        _cast(table, fighter, target, fighter.sheet.spells[choice.spell])
    elif choice.action == "remedy":
        heal(table, target, fighter.remedies()[choice.remedy].heals, choice.remedy, fighter.id)
        table.tell(UsesUp(fighter.id, choice.remedy))
    else:
        table.tell(Treated(target.id, fighter.id))


def _attack(table: Table, fighter: Fighter, target: Fighter, choice: Action) -> None:
    if choice.weapon != fighter.weapon.name:
        table.tell(Wields(fighter.id, choice.weapon))
    fight, melee = table.fight, not fighter.weapon.ranged
    if choice.action == "attack":
        possible = fight.can_target(fighter, target, melee=melee)
    else:
        possible = target in _fallen_foes(fight, fighter, melee=melee)
    if fighter.active and possible and not fighter.paralysed:
        strike(table, fighter, target, fighter.weapon)
    elif fighter.active and not fight.decided:
        # The GM has stepped in since the choice was made, which should not cost him his turn.
        take_turn(table, fighter)


def _cast(table: Table, caster: Fighter, target: Fighter, spell: Spell) -> None:
    if spell.does == "harm":
        damage = damage_through(table, target, spell.amount, magical=True)
        hurt(table, target, damage, spell.name, caster.id)
    elif spell.does == "heal":
        heal(table, target, spell.amount, spell.name, caster.id)
    else:
        table.tell(Casts(caster.id, spell.name))
        effect = table.fight.effect(
            spell.name, spell.figure, spell.modifier, spell.rounds, caster.id
        )
        # Casting it again renews it. Otherwise one spell would pile up without end.
        for earlier in [e for e in target.effects if e.name == spell.name]:
            table.tell(EffectEnds(target.id, earlier))
        table.tell(EffectBegins(target.id, effect, spell.rounds))
