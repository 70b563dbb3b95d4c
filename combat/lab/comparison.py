"""One encounter under two sets of house rules or equipment."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from characters.campaigns.models import Member
from characters.equipment.models import Item
from characters.forms.schema_form import SchemaForm
from combat.lab.experiments import Experiment
from combat.lab.forms import SourceForm, by_kind, pick, wearable, with_defaults
from combat.lab.house_rule_wording import differences, rules_in_words
from combat.lab.setups import equip, groups, home_side, with_each, with_edited_sheets, with_house
from combat.rules.core.sheets import HouseRules
from combat.rules.core.system import AnySystem
from combat.rules.forecast.setup import Setup
from combat.rules.live.record import Combatant

PRESENT, CUSTOM = "present", "custom"


class Bearers(NamedTuple):
    label: str
    public_name: str
    ids: list[int]


class Variant(forms.Form):
    """One of the two."""

    def __init__(
        self, letter: str, system: AnySystem, setup: Setup, items: dict[str, Item], data: QueryDict
    ) -> None:
        self.letter, self.system, self.setup, self.items = letter, system, setup, items
        self.present = system.house_rules.model_validate(setup.start.house)
        self.presets = {
            name: system.house_rules.model_validate(own) for name, own in system.presets.items()
        }
        self.bearers = bearers_in(setup)
        self.custom: HouseRules | None = None
        """House rules that a script has given in place of the switches."""
        other = next((name for name, own in self.presets.items() if own != self.present), PRESENT)
        prefix = letter.lower()
        defaults = {"rules": PRESENT if letter == "A" else other, "who": f"side{home_side(setup)}"}
        prefixed = {f"{prefix}-{name}": value for name, value in defaults.items()}
        super().__init__(with_defaults(data, **prefixed), prefix=prefix)
        rules = {PRESENT: "As they are", **{name: name for name in self.presets}}
        self.fields["rules"] = pick("House rules", (rules | {CUSTOM: "Set each switch…"}).items())
        gear = [("", "As it is"), *by_kind(items.values())]
        self.fields["item"] = pick("Equipment", gear, required=False)
        self.fields["who"] = pick(
            "Given to", [(key, own.label) for key, own in self.bearers.items()]
        )
        custom = self.data[self.add_prefix("rules")] == CUSTOM
        self.switches = SchemaForm(
            system.house_rules,
            data=data if custom else None,
            initial=setup.start.house,
            prefix=prefix,
        )

    def is_valid(self) -> bool:
        return super().is_valid() and (self.switches.is_valid() or not self.switches.is_bound)

    def case(self) -> tuple[str, Setup]:
        """With a label that says how it differs from the encounter as it stands."""
        chosen = self.cleaned_data
        house = self.presets.get(chosen["rules"], self.present)
        house = self.switches.value if self.switches.is_bound else self.custom or house
        changes = differences(self.present, house)
        if changes and house == self.presets.get(chosen["rules"]):
            changes = [f"“{chosen['rules']}” rules"]
        setup = with_house(self.setup, house.with_conditions(self.present.conditions))
        if item := self.items.get(chosen["item"]):
            name, _, ids = self.bearers[chosen["who"]]
            setup = with_edited_sheets(
                self.system, setup, ids, partial(equip, self.system, item=item.definition)
            )
            setup = with_each(setup, ids, _taking_up) if item.kind == "weapon" else setup
            changes.append(f"{item.name} ({name})")
        return f"{self.letter}: {'; '.join(changes) or 'As it is'}", setup

    def described(self, setup: Setup) -> list[str]:
        """Its case in words that players may read, and that stay true as the campaign changes."""
        words = [rules_in_words(self.system, setup)]
        if item := self.items.get(self.cleaned_data["item"]):
            is_known = Item.objects.filter(pk=item.pk).public().exists()
            name = item.name if is_known else f"other {item.kind}"
            words.append(f"{name} ({self.bearers[self.cleaned_data['who']].public_name})")
        return words


def _taking_up(fighter: Combatant) -> Combatant:
    """Whatever he had in hand, he starts with his sheet's weapon."""
    return replace(fighter, state={k: v for k, v in fighter.state.items() if k != "weapon"})


def bearers_in(setup: Setup) -> dict[str, Bearers]:
    found = {}
    for side, name in setup.sides_in_play.items():
        label, own = f"All of {name}", [c for c in setup.fighters if c.side == side]
        public_name = "Some fighters" if all(c.out_of_sight for c in own) else label
        found[f"side{side}"] = Bearers(label, public_name, [c.id for c in own])
    return found | {str(g.first.id): Bearers(g.label, g.public_name, g.ids) for g in groups(setup)}


class Comparison:
    def __init__(self, member: Member, source: SourceForm, data: QueryDict) -> None:
        self.source, items = source, wearable(member)
        self.versions = [Variant(n, member.campaign.rules, source.setup, items, data) for n in "AB"]

    def experiment(self) -> Experiment | None:
        if not all(version.is_valid() for version in self.versions):
            return None
        cases = dict(version.case() for version in self.versions)
        title = f"{self.source.title}, two ways"
        return Experiment(title, "The same fight, from the same dice.", "comparison", cases)

    def for_players(self, shown: Experiment) -> Experiment:
        setups = list(shown.cases.values())
        a, b = (v.described(setup) for v, setup in zip(self.versions, setups, strict=True))
        labels = [f"A: {'; '.join(a)}", f"B: {'; '.join(b)}"]
        apart = [
            "; ".join(part for part in own if part not in other) or "their own gear"
            for own, other in ((a, b), (b, a))
        ]
        title = shown.title if a == b else f"{shown.title}: {' or '.join(apart)}"
        return replace(shown, title=title, cases=dict(zip(labels, setups, strict=True)))
