"""What a script asks of the lab. Each question goes through the forms of its page."""

from typing import Annotated, Any

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode
from pydantic import Field

from characters.campaigns.models import Member
from characters.common.api_shapes import Id, by_system
from characters.forms.json_values import checked
from combat.lab.api.waiting import by_a_worker
from combat.lab.calculator import ANYONE, CalculatedAttack, Pairing, Side
from combat.lab.comparison import PRESENT, Comparison
from combat.lab.experiments import Experiment
from combat.lab.forms import NOT_YOURS, SourceForm
from combat.lab.setups import MIRROR
from combat.lab.sweep import Sweep
from combat.rules.core.errors import FieldError, fields_within
from combat.rules.core.strict import StrictModel

Key = Annotated[str, Field(max_length=200)]


def _data(given: dict[str, Any]) -> QueryDict:
    return QueryDict(urlencode({key: value for key, value in given.items() if value is not None}))


def _check(form: forms.Form, **our_names: str) -> None:
    for field, errors in form.errors.items():
        words = "There is no such thing, or none that you may know of."
        raise FieldError(
            our_names.get(field, field), words if NOT_YOURS in errors else str(errors[0])
        )


def source_of(member: Member, encounter: int | None) -> SourceForm:
    _check(source := SourceForm(member, _data({"fight": encounter or MIRROR})), fight="encounter")
    return source


class OnAnEncounter(StrictModel):
    encounter: Id | None = Field(default=None, description="Otherwise the party against itself.")

    def form(self, member: Member) -> Comparison | Sweep:
        raise NotImplementedError

    def experiment(self, member: Member, *, for_players: bool = False) -> Experiment:
        shown = (form := self.form(member)).experiment()
        assert shown
        return form.for_players(shown) if for_players else shown


class Version(StrictModel):
    preset: Key | None = Field(default=None, description="In place of the rules in force.")
    rules: dict[str, Any] = by_system("house_rules", "Only the keys given change.")
    item: Id | None = Field(default=None, description="From the armoury.")
    given_to: Key | None = Field(default=None, description="One of the `bearers`, or the party.")


class ComparisonQuestion(OnAnEncounter):
    a: Version = Version()
    b: Version

    def form(self, member: Member) -> Comparison:
        versions = {"a": self.a, "b": self.b}
        chosen: dict[str, object] = {}
        for letter, own in versions.items():
            if own.preset is not None and own.preset not in member.campaign.rules.presets:
                raise FieldError(f"{letter}.preset", "There is no such preset.")
            if "conditions" in own.rules:
                raise FieldError(f"{letter}.rules.conditions", "These cannot be compared.")
            picks = {"rules": own.preset or PRESENT, "item": own.item, "who": own.given_to}
            chosen |= {f"{letter}-{name}": value for name, value in picks.items()}
        comparison = Comparison(member, source_of(member, self.encounter), _data(chosen))
        for (letter, own), variant in zip(versions.items(), comparison.versions, strict=True):
            start = variant.presets.get(own.preset or "", variant.present)
            with fields_within(letter):
                _check(variant, who="given_to")
                over = start.model_dump(mode="json")
                variant.custom = checked(type(start), own.rules, "rules", over=over)
        return comparison


class SweepQuestion(OnAnEncounter):
    figure: Key = Field(description="The key of one of the `figures`.")
    first: int | None = None
    last: int | None = None

    def form(self, member: Member) -> Sweep:
        chosen = _data(self.model_dump(include={"figure", "first", "last"}))
        _check(sweep := Sweep(member, source_of(member, self.encounter), chosen))
        return sweep


class Duellist(StrictModel):
    character: Id | None = Field(default=None, description="Otherwise a blank sheet.")
    items: dict[Key, Id] = Field(default={}, max_length=20, description="By kind, for his own.")
    condition: Key | None = None
    state: dict[str, Any] = Field(default={}, description="As for `/odds`, laid over his own.")
    choices: dict[str, Any] = Field(default={}, description="As for `/odds`.")

    def picks(self, role: str) -> dict[str, object]:
        own = {**self.items, "who": self.character or ANYONE, "condition": self.condition}
        return {f"{role}-{name}": value for name, value in own.items()}

    def check(self, side: Side) -> None:
        kinds = {item.kind for item in side.items.values()}
        with fields_within(side.role):
            for kind in sorted(self.items.keys() - kinds):
                raise FieldError(f"items.{kind}", "No sheet has a place for that kind.")
            _check(side, who="character", **{kind: f"items.{kind}" for kind in kinds})

    def details(self, side: Side, other: Side) -> Any:
        usual, locations = side.facing(other)
        given = {"state": usual["state"] | self.state, "choices": usual["choices"] | self.choices}
        return checked(side.declared, given, side.role, over=usual, choices=locations)


class AttackQuestion(StrictModel):
    attacker: Duellist = Duellist()
    defender: Duellist = Duellist()

    def calculated(self, member: Member) -> CalculatedAttack:
        picks = self.attacker.picks("attacker") | self.defender.picks("defender")
        pairing = Pairing(member, _data(picks))
        one, other = pairing.sides
        self.attacker.check(one)
        self.defender.check(other)
        attacker, defender = self.attacker.details(one, other), self.defender.details(other, one)
        with by_a_worker():
            return pairing.calculated(attacker, defender)
