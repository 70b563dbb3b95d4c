"""The GM's ways to change one fighter mid-fight, each a form and what saving it does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from django.http import QueryDict

from characters.campaigns.models import Member
from characters.equipment.armoury import skills_of, visible_to
from characters.forms.schema_form import SchemaForm
from characters.roster.sheet_changes import revised
from characters.roster.sheet_forms import idle_states, sheet_options, wound_choices
from combat.encounters.fight import conditions, directing, fighter_gear
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.standing import OneOff, Standing
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.system import AnySystem

Form = SchemaForm[Any]


@dataclass
class Tab(ABC):
    label: str
    verb: str = "Save"
    edits: ClassVar[bool] = True
    """Whether its form shows what is stored, and replaces it."""

    @abstractmethod
    def form(self, loaded: LoadedFight, fighter: AnyFighter, data: QueryDict | None) -> Form: ...

    @abstractmethod
    def save(self, gm: Member, loaded: LoadedFight, fighter: AnyFighter, form: Form) -> None: ...


def tabs_of(system: AnySystem) -> dict[str, Tab]:
    return {
        "state": StateTab("Wounds and position"),
        "effects": EffectTab("Conditions", "Lay it"),
        "standing": StandingTab("Name and side"),
        "sheet": SheetTab("Sheet"),
    }


def _others(loaded: LoadedFight, fighter: AnyFighter) -> dict[int, str]:
    return {f.id: f.name for f in loaded.fight.fighters.values() if f is not fighter}


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before.get(name)}


class StateTab(Tab):
    def form(self, loaded: LoadedFight, fighter: AnyFighter, data: QueryDict | None) -> Form:
        state, others = loaded.record.now.combatants[fighter.id].state, _others(loaded, fighter)
        choices = wound_choices(fighter)
        return SchemaForm(
            loaded.system.state,
            data=data,
            initial=state,
            exclude=idle_states(loaded.system, state),
            choices=choices,
            fighters=others,
        )

    def save(self, gm: Member, loaded: LoadedFight, fighter: AnyFighter, form: Form) -> None:
        before = loaded.system.states.dump_python(fighter.state, mode="json")
        if changes := _changed(before, form.values):
            directing.correct(gm, loaded.encounter.pk, fighter.id, state=changes)


class EffectTab(Tab):
    edits = False

    def form(self, loaded: LoadedFight, fighter: AnyFighter, data: QueryDict | None) -> Form:
        sums = {"": "Nothing", **{label: label for label in loaded.system.modifiable}}
        return SchemaForm(OneOff, data=data, choices={"to": sums})

    def save(self, gm: Member, loaded: LoadedFight, fighter: AnyFighter, form: Form) -> None:
        conditions.lay_one_off(gm, loaded.encounter.pk, fighter.id, form.value)


class StandingTab(Tab):
    def form(self, loaded: LoadedFight, fighter: AnyFighter, data: QueryDict | None) -> Form:
        players = {pk: m.name for pk, m in loaded.attendance.members.items() if not m.is_gm}
        is_simultaneous = loaded.system.is_simultaneous(loaded.fight.house)
        unused = ["initiative", "lot"] if is_simultaneous else []
        if not players:
            unused.append("player")
        return SchemaForm(
            Standing,
            data=data,
            initial=Standing.of(fighter),
            exclude=unused,
            choices={"side": dict(enumerate(loaded.encounter.sides)), "player": players},
            fighters=_others(loaded, fighter),
        )

    def save(self, gm: Member, loaded: LoadedFight, fighter: AnyFighter, form: Form) -> None:
        if changes := _changed(Standing.of(fighter), form.values):
            directing.correct(gm, loaded.encounter.pk, fighter.id, standing=changes)


class SheetTab(Tab):
    def form(self, loaded: LoadedFight, fighter: AnyFighter, data: QueryDict | None) -> Form:
        system, sheet = loaded.system, fighter.sheet_now()
        options = sheet_options(system, loaded.fight.house, sheet)
        return SchemaForm(system.sheet, data=data, initial=sheet.model_dump(mode="json"), **options)

    def save(self, gm: Member, loaded: LoadedFight, fighter: AnyFighter, form: Form) -> None:
        if form.value != (old := fighter.sheet_now()):
            sheet_change = revised(loaded.system, old, form.values, skills_of(visible_to(gm)))
            fighter_gear.revise(gm, loaded, fighter, sheet_change)
