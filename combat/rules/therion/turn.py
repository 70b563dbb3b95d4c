"""One fighter's turn: what he may do, what a tactic would do, and doing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat.rules.common import COMMON_ACTIONS, EffectBegins, EffectEnds, take_common_action
from combat.rules.controls import Control, Option, Pick
from combat.rules.questions import Chances, Question
from combat.rules.therion.events import Casts, Paralysed, Treated, UsesUp, Wields
from combat.rules.therion.fighter import Fight, Fighter, Table
from combat.rules.therion.harm import damage_through, heal, hurt, strike
from combat.rules.therion.items import Spell
from combat.rules.therion.odds import blow_chances
from combat.rules.therion.tactics import Action, choose_action

HOSTILE = ("harm", "curse")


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
        ]

        def means(control: str, label: str, action: str) -> Pick:
            options = [Option(name, name) for own, name, _ in uses if own == action]
            return Pick(control, label, options, when=[{"action": [action]}])

        return [
            Pick(
                "action", "Action", [*(o for o in offered if o.value in actions), *COMMON_ACTIONS]
            ),
            means("weapon", "Weapon", "attack"),
            means("spell", "Spell", "cast"),
            means("remedy", "Remedy", "remedy"),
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


def _uses(fight: Fight, me: Fighter) -> Iterator[tuple[str, str, list[Fighter]]]:
    """Each action that he can take, with what, and on whom."""
    friends = [me, *(ally for ally in fight.allies(me) if not ally.dead)]
    hurt_friends = [friend for friend in friends if friend.state.lost]
    at_range = fight.foes(me, melee=False)
    uses = [
        *(
            ("attack", name, at_range if weapon.ranged else fight.foes(me))
            for name, weapon in me.sheet.weapons.items()
        ),
        *(
            ("cast", name, at_range if spell.does in HOSTILE else friends)
            for name, spell in me.sheet.spells.items()
        ),
        *(("remedy", name, hurt_friends) for name in me.remedies()),
        ("treat", "", [f for f in fight.fighters.values() if _can_treat(fight, me, f)]),
    ]
    return (use for use in uses if use[2])


def _can_treat(fight: Fight, me: Fighter, patient: Fighter) -> bool:
    """An ally at any time; a foe too, once the fighting is done."""
    in_reach = patient.presence == "present" and not patient.hidden
    return patient.bleeding and in_reach and (patient.side == me.side or fight.decided)


def _targets(uses: Sequence[tuple[str, str, list[Fighter]]]) -> list[Option]:
    control = {"attack": "weapon", "cast": "spell", "remedy": "remedy"}
    cases: dict[int, dict[str, list[str]]] = {}
    for action, name, targets in uses:
        for target in targets:
            cases.setdefault(target.id, {}).setdefault(action, []).append(name)
    return [
        Option(
            target,
            fighter=target,
            when=[
                {"action": [action], **({control[action]: names} if action in control else {})}
                for action, names in by_action.items()
            ],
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
    if choice.action == "attack":
        if choice.weapon != fighter.weapon.name:
            table.tell(Wields(fighter.id, choice.weapon))
        # The GM may have stepped in since the choice was made.
        if fighter.active and target.active:
            strike(table, fighter, target, fighter.weapon)
    elif choice.action == "cast":
        _cast(table, fighter, target, fighter.sheet.spells[choice.spell])
    elif choice.action == "remedy":
        heal(table, target, fighter.remedies()[choice.remedy].heals, choice.remedy, fighter.id)
        table.tell(UsesUp(fighter.id, choice.remedy))
    else:
        table.tell(Treated(target.id, fighter.id))


def _cast(table: Table, caster: Fighter, target: Fighter, spell: Spell) -> None:
    if spell.does == "harm":
        damage = damage_through(table, target, spell.amount, magical=True)
        hurt(table, target, damage, spell.name, caster.id)
    elif spell.does == "heal":
        heal(table, target, spell.amount, spell.name, caster.id)
    else:
        table.tell(Casts(caster.id, spell.name))
        modifier = spell.amount if spell.does == "bless" else -spell.amount
        effect = table.fight.effect(spell.name, spell.figure, modifier, spell.rounds, caster.id)
        # Casting it again renews it. Otherwise one spell would pile up without end.
        for earlier in [e for e in target.effects if e.name == spell.name]:
            table.tell(EffectEnds(target.id, earlier))
        table.tell(EffectBegins(target.id, effect, spell.rounds))
