"""The GM's ways to change one fighter mid-fight, each a form and what saving it does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from django.http import QueryDict
from pydantic import Field, ValidationError, create_model

from characters.campaigns.models import Member
from characters.forms.declared import DeclaredForm, in_plain_words
from characters.roster.characters import split
from characters.roster.editing import wound_choices
from characters.roster.models import CARRIED, place_of
from combat.encounters import directing
from combat.encounters.declared import Condition, Standing
from combat.encounters.scene import Scene
from combat.encounters.steps import Refused
from combat.rules.deeds import Deed
from combat.rules.fighter import AnyFighter
from combat.rules.sheets import Declared
from combat.rules.system import AnySystem

Form = DeclaredForm[Any]


@dataclass
class Tab(ABC):
    label: str
    verb: str = "Save"
    edits: ClassVar[bool] = True
    """Whether its form shows what is stored, and replaces it."""

    @abstractmethod
    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form: ...

    @abstractmethod
    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None: ...


def tabs_of(system: AnySystem) -> dict[str, Tab]:
    deeds = [deed for deed in system.deeds if deed.in_fight]
    return {
        **{f"do-{deed.key}": DeedTab(deed.label, deed.label, deed=deed) for deed in deeds},
        "state": StateTab("Wounds and position"),
        "effects": EffectTab("Effects", "Add effect"),
        "standing": StandingTab("Name and side"),
        "sheet": SheetTab("Sheet"),
        "gear": GearTab("Gear"),
    }


def _others(scene: Scene, fighter: AnyFighter) -> dict[int, str]:
    return {f.id: f.name for f in scene.fight.fighters.values() if f is not fighter}


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before.get(name)}


@dataclass(kw_only=True)
class DeedTab(Tab):
    deed: type[Deed]
    edits = False

    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form:
        return DeclaredForm(self.deed, data=data, choices=self.deed.choices(scene.fight, fighter))

    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None:
        directing.do_deed(gm, scene.encounter.pk, fighter.id, form.value)


class StateTab(Tab):
    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form:
        state, others = scene.record.now.combatants[fighter.id].state, _others(scene, fighter)
        choices = wound_choices(fighter)
        return DeclaredForm(
            scene.system.state, data=data, initial=state, choices=choices, fighters=others
        )

    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None:
        before = scene.system.states.dump_python(fighter.state, mode="json")
        if changes := _changed(before, form.values):
            directing.correct(gm, scene.encounter.pk, fighter.id, state=changes)


class EffectTab(Tab):
    edits = False

    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form:
        sums = {"": "Nothing", **{label: label for label in scene.system.modifiable}}
        return DeclaredForm(Condition, data=data, choices={"to": sums})

    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None:
        directing.lay_effect(gm, scene.encounter.pk, fighter.id, form.value)


class StandingTab(Tab):
    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form:
        players = {pk: m.name for pk, m in scene.attendance.members.items() if not m.is_gm}
        return DeclaredForm(
            Standing,
            data=data,
            initial=Standing.of(fighter),
            exclude=["initiative", "lot"] * scene.system.simultaneous + ["player"] * (not players),
            choices={"side": dict(enumerate(scene.encounter.sides)), "player": players},
            fighters=_others(scene, fighter),
        )

    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None:
        if changes := _changed(Standing.of(fighter), form.values):
            directing.correct(gm, scene.encounter.pk, fighter.id, standing=changes)


class SheetTab(Tab):
    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form:
        sheet = fighter.sheet
        gear = {"carried", *(slot.path.partition(".")[0] for slot in scene.system.slots(sheet))}
        initial = sheet.model_dump(mode="json")
        return DeclaredForm(scene.system.sheet, data=data, initial=initial, exclude=gear)

    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None:
        if form.value != fighter.sheet:
            directing.correct(gm, scene.encounter.pk, fighter.id, sheet=form.value)


class GearTab(Tab):
    """Choosing an item takes the armoury's present figures for it, where it is still there."""

    def form(self, scene: Scene, fighter: AnyFighter, data: QueryDict | None) -> Form:
        slots, items = scene.system.slots(fighter.sheet), self._items(scene, fighter)
        _, gear = split(scene.system, fighter.sheet)
        worn = {path: item["name"] for path, item in gear}
        fields: dict[str, Any] = {
            f"slot{n}": (str | None, Field(None, title=slot.label)) for n, slot in enumerate(slots)
        }
        fields["carried"] = (list[str], Field([], title="Carried", max_length=60))
        choices = {
            f"slot{n}": {name: name for name, item in items.items() if item["kind"] == slot.kind}
            for n, slot in enumerate(slots)
        }
        initial: dict[str, Any] = {f"slot{n}": worn.get(slot.path) for n, slot in enumerate(slots)}
        initial["carried"] = [item["name"] for path, item in gear if path == CARRIED]
        return DeclaredForm(
            create_model("Gear", __base__=Declared, **fields),
            data=data,
            initial=initial,
            choices=choices | {"carried": {name: name for name in items}},
        )

    def save(self, gm: Member, scene: Scene, fighter: AnyFighter, form: Form) -> None:
        items, chosen = self._items(scene, fighter), form.values
        whole, _ = split(scene.system, fighter.sheet)
        whole["carried"] = [items[name] for name in chosen["carried"]]
        for n, slot in enumerate(scene.system.slots(fighter.sheet)):
            if name := chosen[f"slot{n}"]:
                holder, key = place_of(whole, slot.path)
                holder[key] = items[name]
        try:
            sheet = scene.system.sheet.model_validate(whole)
        except ValidationError as error:
            raise Refused(in_plain_words(error.errors()[0])) from error
        directing.correct(gm, scene.encounter.pk, fighter.id, sheet=sheet)

    @staticmethod
    def _items(scene: Scene, fighter: AnyFighter) -> dict[str, dict[str, Any]]:
        own = {item["name"]: item for _, item in split(scene.system, fighter.sheet)[1]}
        return own | {
            item.name: item.definition for item in scene.encounter.campaign.items.listed()
        }
