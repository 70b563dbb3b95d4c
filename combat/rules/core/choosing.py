"""The question of what to do: its controls, and the answer that a tactic gives."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from combat.rules.core.actions import COMMON_ACTIONS, SOMETHING_ELSE, Action, PickUp, Uses, Wait
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.field.controls import field_controls
from combat.rules.field.tactics import use_ground
from combat.rules.powers.actions import UsePower, stunts_open_to
from combat.rules.powers.attacks import PowerUsed
from combat.rules.powers.power import is_power, power_named
from combat.rules.powers.stunts import BreakFree, power_of
from combat.rules.powers.tactics import action_planned
from combat.rules.prompts.controls import Allowed, Control, Option, Pick, When
from combat.rules.prompts.prompt import settle
from combat.rules.prompts.questions import AnswerT, Chances, Question
from combat.rules.wits.actions import beastly_action, skilled_action
from combat.rules.wits.mind import Mind


class _Actions(dict[str, Action]):
    def __missing__(self, key: str) -> Action:
        if not is_power(key):
            raise KeyError(key)
        return UsePower(power_named(key))


def _allow(when: When, case: dict[str, Allowed]) -> None:
    """Actions that need no means share one case, which keeps a long list of targets small."""
    if when and len(case) == len(when[-1]) == 1:
        when[-1] = {"action": when[-1]["action"] + case["action"]}
    else:
        when.append(case)


@dataclass
class ChooseAction(Question[AnswerT]):
    """The question of what to do: one of the system's own actions, or of the common ones."""

    own_actions: ClassVar[Sequence[Action]] = ()
    actions: ClassVar[Mapping[str, Action]]
    """By key. It also finds the action for any power."""
    target_look: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.actions = _Actions({a.key: a for a in (*cls.own_actions, *COMMON_ACTIONS)})

    def offered(self, fight: AnyFight) -> list[Action]:
        if not self.fighter.may_act:
            return [self.actions[Wait.key]]
        me = self.fighter
        powers, stunts = map(UsePower, me.sheet.powers), stunts_open_to(fight, me)
        actions = (*self.own_actions, *powers, *COMMON_ACTIONS, *stunts)
        return [action for action in actions if action.is_offered(fight, me)]

    @abstractmethod
    def choose(self, fight: AnyFight, *, sees_numbers: bool) -> AnswerT:
        """What his tactic would do. On a field, "wait" has the kernel look for a foe.

        Advice to a player never `sees_numbers` of a foe.
        """

    def settled(self, fight: AnyFight) -> AnswerT | None:
        return None if self.fighter.may_act else self.answer(action=Wait.key)

    def _allowed(self, fight: AnyFight, choice: Any) -> Any:
        """The nearest to it that his conditions and counters leave him."""
        me = self.fighter
        if me.may_attack and me.may_move and not me.has_run_out:
            return choice
        if choice.action in ("attack", Wait.key):
            choice = self._to_retrieve(fight, choice) or choice
        if self.actions[choice.action] not in self.offered(fight):
            choice = choice.but(action=Wait.key, target=0)
        return self.read(settle(self.controls(fight), vars(choice)))

    def _to_retrieve(self, fight: AnyFight, choice: Any) -> Any:
        """Once he has thrown his last: to pick it up, or to go for it if that is one safe move."""
        me = self.fighter
        if fight.seems_decided or not (me.thrown and me.has_run_out):
            return None
        on_him = (foe for foe in fight.foes_in_sight(me) if foe.target == me.id)
        if any(fight.reaches(foe, me) for foe in on_him):
            return None
        if self.actions[PickUp.key].is_offered(fight, me):
            return choice.but(action=PickUp.key, target=0)
        if not fight.field or fight.ground.is_beset(me):
            return None
        open_to_him = fight.ground.moves(me).keys() - fight.ground.blocks(me.side)[1]
        place = next((place for _, place in me.thrown if place in open_to_him), None)
        return place and choice.but(action="move", target=0, place=place)

    def _or_a_power(self, fight: AnyFight, choice: Any, *, sees_numbers: bool) -> Any:
        """In place of a blow or of waiting. What else he had in mind gives way only to healing."""
        usual = self.actions[choice.action]
        is_pressing = usual.once and not isinstance(usual, Wait)
        to_heal = is_pressing or not sees_numbers
        plan = None if usual.gives_up else action_planned(fight, self.fighter, to_heal=to_heal)
        if plan is None or (is_pressing and not plan.target.down):
            return choice
        return plan.in_place_of(choice)

    def tactic(self, fight: AnyFight) -> AnswerT:
        choice = self.choose(fight, sees_numbers=True)
        if self.fighter.effects or self.fighter.sheet.counters:
            choice = self._allowed(fight, choice)
        if self.fighter.sheet.powers:
            choice = self._or_a_power(fight, choice, sees_numbers=True)
        if fight.field:
            choice = use_ground(fight, self.fighter, choice, self.actions, sealed=self.sealed)
        return choice

    def by_wits(self, mind: Mind) -> AnswerT:
        fight, me = mind.fight, self.fighter
        is_beast = me.wits == "beast" and not mind.careful
        choice: AnswerT = (beastly_action if is_beast else skilled_action)(self, mind)
        if me.effects or me.sheet.counters:
            choice = self._allowed(fight, choice)
        if fight.field:
            choice = use_ground(fight, me, choice, self.actions, sealed=self.sealed)
        return choice

    def best_attack(self, mind: Mind, usual: Any, foe: AnyFighter, weapon: str) -> Any:
        """The answer for the foe and weapon that skill has picked, where a tactic gave `usual`.

        An override makes the system's finer choices, and may answer with something else.
        """
        action = self.actions.get("attack") or self.own_actions[0]
        usual.action, usual.target = action.key, foe.id
        if action.means:
            setattr(usual, action.means, weapon or next(iter(action.choices(self.fighter))))
        return usual

    def advice(self, fight: AnyFight) -> AnswerT:
        choice = self._allowed(fight, self.choose(fight, sees_numbers=False))
        choice = self._or_a_power(fight, choice, sees_numbers=False)
        if fight.field:
            choice = use_ground(fight, self.fighter, choice, self.actions, sealed=self.sealed)
            choice.step = ""  # Its control is folded away, so he would not see that he moved.
        answer: AnswerT = choice
        return answer

    def controls(self, fight: AnyFight) -> Sequence[Control]:
        me, offered = self.fighter, self.offered(fight)
        options = [action.option(me) for action in offered]
        own = [*self.own_controls(fight, offered)]
        if SOMETHING_ELSE in offered:
            own += SOMETHING_ELSE.wording(fight, me)
        if fight.field is None:
            return [Pick("action", "Action", options), *own]
        if not (me.range or fight.ground.foes_in(me.place, me.side)):
            # Or repeating his last attack would charge him off the bridge that he holds.
            options = [replace(option, once=True) for option in options]
        return [
            Pick("action", "Action", options),
            *own,
            *field_controls(fight, me, offered, sealed=self.sealed),
        ]

    def ranges(self, fight: AnyFight) -> dict[str, int]:
        attack, me = self.actions.get("attack"), self.fighter
        if fight.field is None or attack is None:
            return {}
        return {weapon: attack.range(me, weapon) for weapon in attack.choices(me)}

    def own_controls(self, fight: AnyFight, offered: Sequence[Action]) -> Sequence[Control]:
        """Those that follow the action: by default its means, its target, and its own."""
        me = self.fighter
        uses = {action: action.uses(fight, me) for action in offered}
        return [
            *self._means_controls(uses),
            self._target_control(fight, uses),
            *(control for action in offered for control in action.controls(fight, me)),
        ]

    def with_power_targets(self, fight: AnyFight, pick: Pick) -> Pick:
        """A system's own control for the target, which then serves his powers too."""
        me = self.fighter
        powers = (*map(UsePower, me.sheet.powers), *stunts_open_to(fight, me))
        uses: dict[Action, Uses] = {power: power.uses(fight, me) for power in powers}
        aimed = {option.value: option for option in self._target_control(fight, uses).options}
        if not aimed:
            return pick
        before: When = pick.when or [{"action": [*self.actions]}]
        own = []
        for option in pick.options:
            when = [outer | inner for outer in before for inner in option.when or [{}]]
            more = aimed.pop(option.value).when if option.value in aimed else []
            own.append(replace(option, when=when + more))
        return replace(pick, options=[*own, *aimed.values()], when=[])

    def power_chances(self, fight: AnyFight, answer: Any) -> list[Chances]:
        """For each whom his power would catch. It is empty for any other action."""
        me = fight.fighters[self.fighter.id]
        if isinstance(stunt := power_of(me, power_named(answer.action)), BreakFree):
            return [stunt.chances(fight, me)] if stunt.is_ready(fight, me) else []
        attack = self.actions[answer.action].attack(fight, me, answer)
        if not isinstance(attack, PowerUsed):
            return []
        return [each.chances(fight) for each in attack.one_by_one(fight)]

    def _means_controls(self, uses: Mapping[Action, Uses]) -> Iterator[Pick]:
        for control in dict.fromkeys(a.means for a in self.actions.values() if a.means):
            served = [action for action in self.actions.values() if action.means == control]
            options: dict[str, Option] = {}
            for action in served:
                notes = action.choices(self.fighter)
                for name in uses.get(action, ()):
                    cost = action.cost(self.fighter, name)
                    unused = Option(name, name, notes[name], when=[{"action": []}], cost=cost)
                    options.setdefault(name, unused).when[0]["action"].append(action.key)
            when: When = [{"action": [action.key for action in served]}]
            yield Pick(control, control.title(), [*options.values()], when=when)

    def _target_control(self, fight: AnyFight, uses: Mapping[Action, Uses]) -> Pick:
        options: dict[AnyFighter, Option] = {}
        for action, own in uses.items():
            # A crowd is open to the same means, so they are gathered once for each list of targets.
            by_targets: dict[tuple[AnyFighter, ...], Allowed] = {}
            for means, targets in own.items():
                by_targets.setdefault(tuple(targets), []).append(means)
            for targets, names in sorted(by_targets.items(), key=lambda pair: -len(pair[0])):
                case: dict[str, Allowed] = {"action": [action.key]}
                if action.means:
                    case[action.means] = names
                for target in targets:
                    if target not in options:
                        # Once, or the foe he has just felled is filled in as the one to treat.
                        options[target] = Option(target.id, fighter=target.id, once=target.down)
                    _allow(options[target].when, case)
                    options[target].notes |= action.target_notes(fight, self.fighter, target)
        return Pick("target", "Target", [*options.values()], look=self.target_look)
