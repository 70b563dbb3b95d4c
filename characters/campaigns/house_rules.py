"""Changing a campaign's house rules. Pages and the API both call this."""

from django.db import transaction

from characters.campaigns import conditions
from characters.campaigns.models import Campaign
from characters.campaigns.signals import checks_renamed, house_rules_changed
from combat.rules.conditions.condition import Condition
from combat.rules.core.sheets import HouseRules


@transaction.atomic
def adopt(campaign: Campaign, house: HouseRules, brought: tuple[Condition, ...] = ()) -> None:
    """Ask with the campaign locked. Wounds that the rules bear on are kept in proportion.

    `brought` are the conditions of an imported game.
    """
    before = campaign.house
    campaign.adopt(house)
    if names := _renamed_checks(campaign, before):
        conditions.rename_checks(campaign, names)
        checks_renamed.send(sender=None, campaign=campaign, names=names)
    if campaign.house != before:
        house_rules_changed.send(sender=None, campaign=campaign, before=before)
    if brought:
        conditions.take_in(campaign, brought)


def _renamed_checks(campaign: Campaign, before: HouseRules) -> dict[str, str]:
    """Where a switch that named one check now names another."""
    house = campaign.house
    were, are = campaign.rules.checks(before), campaign.rules.checks(house)
    switches = ((old, getattr(house, key)) for key, old in before)
    return {
        old.casefold(): new for old, new in switches if old in were and new in are and old != new
    }
