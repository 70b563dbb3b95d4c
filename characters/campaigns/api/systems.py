"""The combat systems, and a campaign's house rules."""

from typing import Any

from django.http import Http404
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import (
    CAMPAIGN,
    GMS,
    MEMBERS,
    SIGNED_IN,
    MemberRequest,
    UserRequest,
)
from characters.campaigns.house_rules import adopt
from characters.campaigns.rulebook import rulebook
from characters.common.api_routes import Routes
from characters.common.api_shapes import Guarded, Page, Paging, by_system, paged, revision_of
from characters.forms.json_values import checked
from characters.forms.schema import Schema, adapter_of
from combat.rules.core.errors import FieldError
from combat.rules.core.reference import Section
from combat.rules.core.system import AnySystem
from combat.rules.registry import SYSTEMS

routes = Routes("Systems and house rules")


class System(BaseModel):
    key: str
    name: str
    credit: str
    blurb: str
    simultaneous: bool = Field(description="Whether all act at once, and not in turns.")

    @staticmethod
    def of(system: AnySystem) -> "System":
        return System.model_validate(system, from_attributes=True)


class DeedKind(BaseModel):
    label: str
    in_fight: bool
    between_fights: bool
    for_party: bool = Field(description="Whether it can be done to several at once.")
    values: Schema = Field(description="A JSON Schema.")


class SystemInFull(System):
    sheet: Schema = Field(description="A JSON Schema.")
    state: Schema = Field(description="The JSON Schema of wounds and all else a fight changes.")
    house_rules: Schema = Field(description="A JSON Schema.")
    items: dict[str, Schema] = Field(description="A JSON Schema for each kind.")
    attacker: Schema = Field(description="The JSON Schema of that side of a question to `/odds`.")
    defender: Schema = Field(description="The JSON Schema of the other side.")
    deeds: dict[str, DeedKind]
    presets: dict[str, dict[str, Any]] = Field(description="Named sets of house rules.")
    standing_orders: dict[str, dict[str, str]] = Field(description="Each question’s orders.")
    modifiable: list[str] = Field(description="The sums that a condition can modify.")


class HouseRules(BaseModel):
    revision: int = Field(description="Differs whenever the rules do.")
    rules: dict[str, Any] = by_system("house_rules")


class HouseRulesChange(Guarded):
    preset: str = Field(default="", description="Start from this, and not from those in force.")
    rules: dict[str, Any] = by_system("house_rules")


def _schema(declared: type) -> Schema:
    return adapter_of(declared).json_schema()


def _system(key: str) -> AnySystem:
    if key not in SYSTEMS:
        raise Http404
    return SYSTEMS[key]


@routes.serve("GET /systems", SIGNED_IN)
def list_systems(request: UserRequest, paging: Query[Paging]) -> Page[System]:
    """List the combat systems."""
    return paged(list(SYSTEMS.values()), paging, System.of)


@routes.serve("GET /systems/{key}", SIGNED_IN)
def get_system(request: UserRequest, key: str) -> SystemInFull:
    """Read a system’s schemas."""
    system = _system(key)
    deeds = {
        deed.key: DeedKind(
            label=deed.label,
            in_fight=deed.in_fight,
            between_fights=deed.between_fights,
            for_party=deed.for_party,
            values=_schema(deed),
        )
        for deed in system.every_deed
    }
    return SystemInFull(
        **dict(System.of(system)),
        sheet=_schema(system.sheet),
        state=_schema(system.state),
        house_rules=_schema(system.house_rules),
        items={kind: _schema(item) for kind, item in system.items.items()},
        attacker=_schema(system.odds.attacker),
        defender=_schema(system.odds.defender),
        deeds=deeds,
        presets={name: dict(rules) for name, rules in system.presets.items()},
        standing_orders={each.key: each.standing_orders() for each in system.standing_orders},
        modifiable=list(system.modifiable),
    )


@routes.serve("GET /systems/{key}/rules", SIGNED_IN)
def list_rules(request: UserRequest, key: str, paging: Query[Paging]) -> Page[Section]:
    """Read a system’s rules in brief, with their tables."""
    return paged(rulebook(_system(key)), paging, lambda section: section)


@routes.serve(f"GET {CAMPAIGN}/house-rules", MEMBERS)
def get_house_rules(request: MemberRequest, campaign_id: int) -> HouseRules:
    """Read the house rules."""
    rules = request.auth.campaign.switches.model_dump(mode="json")
    return HouseRules(rules=rules, revision=revision_of(rules))


@routes.serve(f"PATCH {CAMPAIGN}/house-rules", GMS)
def change_house_rules(
    request: MemberRequest, campaign_id: int, body: HouseRulesChange = HouseRulesChange()
) -> HouseRules:
    """Change the house rules.

    They apply from the next fight.
    """
    campaign = request.auth.campaign
    system = campaign.rules
    if body.preset and body.preset not in system.presets:
        raise FieldError("preset", "There is no such preset.")
    if "conditions" in body.rules:
        raise FieldError("rules.conditions", "Change these through `conditions`.")
    campaign.lock()
    body.check(get_house_rules(request, campaign_id).revision)
    start = system.presets[body.preset] if body.preset else campaign.house_rules
    adopt(campaign, checked(system.house_rules, body.rules, "rules", over=start))
    return get_house_rules(request, campaign_id)
