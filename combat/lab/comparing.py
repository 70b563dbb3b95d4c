"""One encounter under two sets of house rules or equipment."""

from dataclasses import replace
from functools import partial

from django import forms
from django.http import QueryDict

from characters.campaigns.models import Member
from characters.equipment.models import Item
from characters.forms.declared import DeclaredForm
from characters.forms.summary import summary
from combat.lab.experiments import Experiment
from combat.lab.forms import SourceForm, by_kind, pick, wearable, with_defaults
from combat.lab.setups import equip, groups, home_side, with_each, with_edited_sheets, with_house
from combat.rules.forecasting import Setup
from combat.rules.record import Combatant
from combat.rules.system import AnySystem

PRESENT, CUSTOM = "present", "custom"


class Version(forms.Form):
    """One of the two."""

    def __init__(
        self, letter: str, system: AnySystem, setup: Setup, items: dict[str, Item], data: QueryDict
    ) -> None:
        self.letter, self.system, self.setup, self.items = letter, system, setup, items
        self.present = system.house_rules.model_validate(setup.start.house)
        self.presets = {
            name: system.house_rules.model_validate(own) for name, own in system.presets.items()
        }
        self.bearers = _bearers(setup)
        other = next((name for name, own in self.presets.items() if own != self.present), PRESENT)
        prefix = letter.lower()
        defaults = {"rules": PRESENT if letter == "A" else other, "who": f"side{home_side(setup)}"}
        prefixed = {f"{prefix}-{name}": value for name, value in defaults.items()}
        super().__init__(with_defaults(data, **prefixed), prefix=prefix)
        rules = {PRESENT: "As they are", **{name: name for name in self.presets}}
        self.fields["rules"] = pick("House rules", (rules | {CUSTOM: "Set each switch…"}).items())
        gear = [("", "As it is"), *by_kind(items.values())]
        self.fields["item"] = pick("Equipment", gear, required=False)
        self.fields["who"] = pick("Given to", [(k, name) for k, (name, _) in self.bearers.items()])
        custom = self.data[self.add_prefix("rules")] == CUSTOM
        self.switches = DeclaredForm(
            system.house_rules,
            data=data if custom else None,
            initial=setup.start.house,
            prefix=prefix,
        )

    def is_valid(self) -> bool:
        return super().is_valid() and (self.switches.is_valid() or not self.switches.is_bound)

    def case(self) -> tuple[str, Setup]:
        """With a label that says how it differs from the encounter as it stands."""
        chosen, declared = self.cleaned_data, self.system.house_rules
        house = self.presets.get(chosen["rules"], self.present)
        house = self.switches.value if self.switches.is_bound else house
        before, after = (
            summary(declared, h.model_dump(mode="json")) for h in (self.present, house)
        )
        changes = [
            f"{now.label}: {now.words.lower()}"
            for key, now in after.items()
            if now.words != before[key].words
        ]
        if changes and chosen["rules"] in self.presets:
            changes = [f"“{chosen['rules']}” rules"]
        setup = with_house(self.setup, house)
        if item := self.items.get(chosen["item"]):
            name, ids = self.bearers[chosen["who"]]
            setup = with_edited_sheets(
                self.system, setup, ids, partial(equip, self.system, item=item.definition)
            )
            setup = with_each(setup, ids, _taking_up) if item.kind == "weapon" else setup
            changes.append(f"{item.name} ({name})")
        return f"{self.letter}: {'; '.join(changes) or 'As it is'}", setup


def _taking_up(fighter: Combatant) -> Combatant:
    """Whatever he had in hand, he starts with his sheet's weapon."""
    return replace(fighter, state={k: v for k, v in fighter.state.items() if k != "weapon"})


def _bearers(setup: Setup) -> dict[str, tuple[str, list[int]]]:
    sides = {
        f"side{side}": (f"All of {name}", [c.id for c in setup.fighters if c.side == side])
        for side, name in setup.sides_in_play.items()
    }
    return sides | {str(group.first.id): (group.label, group.ids) for group in groups(setup)}


class Comparison:
    def __init__(self, member: Member, source: SourceForm, data: QueryDict) -> None:
        self.source, items = source, wearable(member)
        self.versions = [Version(n, member.campaign.rules, source.setup, items, data) for n in "AB"]

    def experiment(self) -> Experiment | None:
        if not all(version.is_valid() for version in self.versions):
            return None
        cases = dict(version.case() for version in self.versions)
        title = f"{self.source.title}, two ways"
        return Experiment(title, "The same fight, from the same dice.", "comparison", cases)
