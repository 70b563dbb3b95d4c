"""One fighter's turn: what he may do, what a tactic would do, and doing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat.rules.core.common_events import common_actions, take_common_action
from combat.rules.prompts.controls import Allowed, Control, Option, Pick, When
from combat.rules.prompts.questions import Chances, Question, Risk
from combat.rules.systems.therion.events import Paralysed, Treated, Wields
from combat.rules.systems.therion.fighter import Fight, Fighter, Table
from combat.rules.systems.therion.harm import cast, give_remedy, strike
from combat.rules.systems.therion.items import Spell, Weapon
from combat.rules.systems.therion.odds import blow_chances
from combat.rules.systems.therion.risk import Peril
from combat.rules.systems.therion.tactics import Action, choose_action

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
                "action",
                "Action",
                [*(o for o in offered if o.value in actions), *common_actions(me)],
            ),
            *(_means(control, uses) for control in ("weapon", "spell", "remedy")),
            Pick("target", "Target", _targets(uses)),
        ]

    def tactic(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter, sees_numbers=True)

    def advice(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter, sees_numbers=False)

    def chances(self, fight: Fight, answer: Action) -> Sequence[Chances]:
        me = self.fighter
        taken = Peril(fight, me, answer).chances()
        if answer.action == "attack":
            means: Weapon | Spell = me.sheet.weapons[answer.weapon]
        elif answer.action == "cast" and me.sheet.spells[answer.spell].does == "harm":
            means = me.sheet.spells[answer.spell]
        else:
            return taken
        return [blow_chances(fight, me, fight.fighters[answer.target], means), *taken]

    def risk(self, fight: Fight, answer: Action) -> Risk | None:
        return Peril(fight, self.fighter, answer).risk()


def _uses(fight: Fight, me: Fighter) -> Iterator[Use]:
    """Each action that he can take, with what, and on whom."""
    friends = [me, *(ally for ally in fight.allies(me) if not ally.dead)]
    others = [f for f in fight.fighters.values() if f is not me and f.can_be_helped]
    hurt_friends = [f for f in (me, *others) if f.side == me.side and f.state.lost]
    at_range, done = fight.foes(me, melee=False), fight.seems_decided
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
        # An ally at any time; a foe too, once the fighting is done.
        ("treat", "", [f for f in others if f.bleeding and (f.side == me.side or done)]),
    ]
    return (use for use in uses if use[2])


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
    # A crowd is open to the same uses, so they are gathered once for each list of targets.
    by_targets: dict[tuple[str, tuple[Fighter, ...]], Allowed] = {}
    for action, name, targets in uses:
        by_targets.setdefault((action, tuple(targets)), []).append(name)
    cases: dict[Fighter, When] = {}
    for (action, alike), names in by_targets.items():
        case: dict[str, Allowed] = {"action": [action]}
        if action in MEANS:
            case[MEANS[action]] = names
        for target in alike:
            cases.setdefault(target, []).append(case)
    return [
        # Once, or else the foe he has just felled would be filled in as the one to treat.
        Option(target.id, fighter=target.id, when=when, once=target.down)
        for target, when in cases.items()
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
        cast(table, fighter, target, fighter.sheet.spells[choice.spell])
    elif choice.action == "remedy":
        give_remedy(table, fighter, target, choice.remedy)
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
    elif fighter.active and not fight.seems_decided:
        # The GM has stepped in since the choice was made, which should not cost him his turn.
        take_turn(table, fighter)
