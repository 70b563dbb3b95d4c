"""The exact odds of one sheet's attack on another."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import Any

from django import forms
from django.http import QueryDict

from characters.campaigns.models import Member
from characters.equipment.models import Item
from characters.forms.schema import schema_of
from characters.forms.schema_form import SchemaForm
from characters.roster.access import to_read
from characters.roster.characters import blank_sheet
from combat.lab.findings import scale_for
from combat.lab.forms import pick, wearable, with_defaults
from combat.lab.setups import equip
from combat.lab.workers import Busy, CutShort, workers
from combat.rules.conditions.condition import MOST_EFFECTS
from combat.rules.core.system import AnySystem
from combat.rules.forecast.estimates import Estimate
from combat.rules.odds.calculator import IllegalChoiceError

ANYONE, PLAIN_SHEET = "0", "A blank sheet"
MOST_LISTED = 16
MOST_EFFORT_HERE = 5
"""An attack that takes more goes to a worker, so that it holds up nobody's fight."""


@dataclass(frozen=True)
class CalculatedAttack:
    title: str
    outcomes: list[tuple[str, Fraction]]
    spread: dict[str, Estimate]
    """Where the outcomes are many amounts, the chance of each range of them."""
    shared_at: datetime | None = None

    @property
    def top(self) -> float:
        return scale_for(self.spread.values())


class Side(forms.Form):
    """Who he is and what he uses. `details` then has his state and his choices."""

    details: SchemaForm[Any]

    def __init__(
        self, role: str, member: Member, people: list[Any], items: Mapping[str, Item], data: Any
    ) -> None:
        super().__init__(data, prefix=role)
        self.role, self.member, self.items = role, member, items
        self.system: AnySystem = member.campaign.rules
        self.declared = getattr(self.system.odds, role)
        self.fields["who"] = pick(role.capitalize(), people)
        for kind in dict.fromkeys(item.kind for item in items.values()):
            own = [(key, item.name) for key, item in items.items() if item.kind == kind]
            self.fields[kind] = pick(kind.capitalize(), [("", "Their own"), *own], required=False)
        stock = {condition.name for condition in self.system.conditions}
        listed = [condition.name for condition in member.campaign.conditions.values()]
        known = [(name, name) for name in listed if member.is_gm or name in stock]
        self.fields["condition"] = pick("Condition", [("", "None"), *known], required=False)

    def clean(self) -> None:
        if self.errors:
            return
        chosen, system = dict(self.cleaned_data), self.system
        who, condition = chosen.pop("who"), chosen.pop("condition")
        character = None if who == ANYONE else to_read(self.member, int(who))
        self.name = character.name if character else PLAIN_SHEET
        self.state = character.state if character else {}
        own = character.sheet if character else blank_sheet(self.member.campaign)
        self.sheet = own.model_dump(mode="json")
        if condition:
            self.sheet["conditions"] = [*own.conditions[: MOST_EFFECTS - 1], condition]
        for key in filter(None, chosen.values()):
            equip(system, self.sheet, self.items[key].definition)
        sheet = system.sheet.model_validate(self.sheet)
        fighter = system.enlist(self.member.campaign.house, sheet, {}, id=0, name="", side=0)
        self.locations = {part.key: part.label for part in fighter.appearance().body}

    def facing(self, other: "Side") -> tuple[dict[str, Any], dict[str, dict[str, str]]]:
        """The values that his details start from, and the locations that they can name."""
        odds = self.system.odds
        parts = schema_of(self.declared)["properties"]
        choices = dict.fromkeys(odds.own_locations, self.locations)
        choices |= dict.fromkeys(odds.others_locations, other.locations)
        # A default location may be one that a creature lacks.
        usual = {
            key: next(iter(choices[path]))
            for key, part in parts["choices"].get("properties", {}).items()
            if (path := f"choices.{key}") in choices and part["type"] == "string"
            if part["default"] not in choices[path]
        }
        state = {k: v for k, v in self.state.items() if k in parts["state"]["properties"]}
        return {"sheet": self.sheet, "state": state, "choices": usual}, choices

    def face(self, other: "Side", data: QueryDict) -> None:
        initial, choices = self.facing(other)
        parts = schema_of(self.declared)["properties"]
        # The prefix holds who faces whom, so that another pair starts from its own wounds.
        pair = f"{self.cleaned_data['who']}v{other.cleaned_data['who']}"
        self.details = SchemaForm(
            self.declared,
            data=data,
            initial=initial,
            prefix=f"{self.role[0]}{pair}",
            exclude=["sheet", *[key for key, part in parts.items() if not part.get("properties")]],
            choices=choices,
        )


class Pairing:
    """Who attacks whom."""

    def __init__(self, member: Member, data: QueryDict) -> None:
        self.member = member
        known = member.campaign.characters.filter(**{} if member.is_gm else {"is_foe": False})
        everyone = list(known.values_list("pk", "name", "is_foe"))
        party, foes = (
            [(str(pk), name) for pk, name, is_foe in everyone if is_foe == wanted]
            for wanted in (False, True)
        )
        people = [
            (ANYONE, PLAIN_SHEET),
            *[g for g in [("Party", party), ("Bestiary", foes)] if g[1]],
        ]
        attacker = (party or foes or people)[0][0]
        defender = (foes or party[1:] or people)[0][0]
        self.usual = {"attacker-who": attacker, "defender-who": defender}
        picks = with_defaults(data, **self.usual)
        items = wearable(member)
        self.sides = [Side(role, member, people, items, picks) for role in ("attacker", "defender")]
        self.ready = all(side.is_valid() for side in self.sides)

    def calculated(self, attacker: Any, defender: Any) -> CalculatedAttack:
        """From the details of each."""
        member, (one, other) = self.member, self.sides
        odds, house = member.campaign.rules.odds, member.campaign.house
        is_light = odds.effort(house, attacker) <= MOST_EFFORT_HERE
        job = odds.duel(house, attacker, defender).outcomes
        outcomes = job() if is_light else workers.run(member.user_id or 0, job)
        worded = [
            (odds.wording(key), outcomes[key]) for key in _in_order(outcomes) if outcomes[key]
        ]
        return CalculatedAttack(f"{one.name} attacks {other.name}", worded, _spread(outcomes))


class Calculator(Pairing):
    """The page's forms."""

    def __init__(self, member: Member, data: QueryDict) -> None:
        super().__init__(member, data)
        self.fault = ""
        self.attack = self._worked_out(data) if self.ready else None

    def _worked_out(self, data: QueryDict) -> CalculatedAttack | None:
        one, other = self.sides
        one.face(other, data)
        other.face(one, data)
        if not (one.details.is_valid() and other.details.is_valid()):
            return None
        try:
            return self.calculated(one.details.value, other.details.value)
        except Busy:
            self.fault = "Other odds and forecasts are being worked out. Try again in a moment."
        except CutShort as failure:
            self.fault = str(failure)
        except IllegalChoiceError as error:
            reason = str(error).partition(": ")[2] or str(error)
            self.fault = f"{reason[0].upper()}{reason[1:].rstrip('.')}."
        return None


def _spread(outcomes: Mapping[str, Fraction]) -> dict[str, Estimate]:
    if len(outcomes) <= MOST_LISTED or not all(map(str.isdigit, outcomes)):
        return {}
    amounts = {int(key): chance for key, chance in outcomes.items()}
    # A whole number of the usual gaps, or some columns would hold more amounts than others.
    gap = min(high - low for low, high in pairwise(sorted(amounts.keys() - {0})))
    width = gap * ceil(max(amounts) / gap / MOST_LISTED)
    ranges = dict.fromkeys(range(0, max(amounts) + width, width), 0.0)
    for amount, chance in amounts.items():
        ranges[ceil(amount / width) * width] += float(chance)
    return {str(most): Estimate(chance, 0) for most, chance in ranges.items()}


def _in_order(outcomes: Mapping[str, Fraction]) -> list[str]:
    """Those of a kind, such as `head:...`, together and from least to most."""
    kinds = list(dict.fromkeys(key.partition(":")[0] for key in outcomes))

    def place(key: str) -> tuple[bool, int, int]:
        kind, _, grade = key.partition(":")
        return key not in ("miss", "none"), kinds.index(kind), int(grade) if grade.isdigit() else 0

    return sorted(outcomes, key=place)
