"""A campaign's list of conditions. Pages and the API both change it through these."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from characters.campaigns.models import Campaign
from characters.campaigns.signals import condition_renamed
from combat.rules.conditions import condition_terms
from combat.rules.conditions.condition import MOST_CONDITIONS, Condition
from combat.rules.core.errors import FieldError, Refused

TAKEN = "The list already has a condition of that name."


def locked(campaign: Campaign) -> dict[str, Condition]:
    """By casefolded name, as they are now that nobody else can change them."""
    campaign.lock()
    return dict(campaign.conditions)


def add(campaign: Campaign, condition: Condition) -> None:
    if condition.name.casefold() in locked(campaign):
        raise FieldError("name", TAKEN)
    save(campaign, condition)


def save(campaign: Campaign, condition: Condition) -> None:
    """In place of the one of that name."""
    condition_terms.check(campaign.rules, condition)
    _keep(campaign, (locked(campaign) | {condition.name.casefold(): condition}).values())


@transaction.atomic
def replace(campaign: Campaign, old: str, condition: Condition) -> None:
    """Powers, sheets and prepared fighters that named the old one follow it to a new name."""
    condition_terms.check(campaign.rules, condition)
    listed = locked(campaign)
    if condition.name.casefold() in listed.keys() - {old.casefold()}:
        raise FieldError("name", TAKEN)
    if condition.name != old:
        condition_renamed.send(sender=None, campaign=campaign, old=old, new=condition.name)
    _keep(campaign, (listed | {old.casefold(): condition}).values())


def renamed(names: Iterable[str], old: str, new: str) -> list[str]:
    return [new if name.casefold() == old.casefold() else name for name in names]


def rename_checks(campaign: Campaign, names: Mapping[str, str]) -> None:
    """`names` has each new name, by the old one casefolded."""
    listed = [
        each.model_copy(update={"check": names.get(each.check.casefold(), each.check)})
        for each in locked(campaign).values()
    ]
    _keep(campaign, listed)


def take_in(campaign: Campaign, brought: Iterable[Condition]) -> None:
    """Each is added, or takes the place of the one of its name."""
    _keep(campaign, (locked(campaign) | {each.name.casefold(): each for each in brought}).values())


def remove(campaign: Campaign, name: str) -> None:
    _keep(campaign, [c for key, c in locked(campaign).items() if key != name.casefold()])


def lacking(campaign: Campaign) -> list[Condition]:
    listed = campaign.conditions
    return [stock for stock in campaign.rules.conditions if stock.name.casefold() not in listed]


def restock(campaign: Campaign) -> None:
    _keep(campaign, [*locked(campaign).values(), *lacking(campaign)])


def _keep(campaign: Campaign, conditions: Iterable[Condition]) -> None:
    kept = tuple(conditions)
    if len(kept) > MOST_CONDITIONS:
        raise Refused(f"There is room for {MOST_CONDITIONS} at most. Delete one first.")
    # A list that is the stock one is not stored, so that it gains whatever a release adds.
    campaign.house_rules.pop("conditions", None)
    if set(kept) != set(campaign.rules.conditions):
        dumped = [condition.model_dump(mode="json", exclude_defaults=True) for condition in kept]
        campaign.house_rules["conditions"] = dumped
    campaign.save(update_fields=["house_rules"])
