"""A new campaign with its armoury and bestiary, and a sample one with a fight already running."""

from django.db import transaction

from characters.campaigns.models import Member, User
from characters.campaigns.seats import start_campaign
from characters.equipment.armoury import stock_armoury
from characters.roster.characters import add_sample_party, stock_bestiary
from combat.encounters.fight.starting import start
from combat.encounters.models import Encounter, Entrant
from combat.encounters.preparation import fields, preparing
from combat.rules.registry import SYSTEMS


@transaction.atomic
def create_campaign(user: User, name: str, system: str) -> Member:
    """Returns the GM's seat."""
    gm = start_campaign(user, name, system)
    # This preset can turn on a ruling that older campaigns were stored without.
    rules = gm.campaign.rules
    gm.campaign.adopt(rules.house_rules.model_validate(rules.presets.get("Standard", {})))
    stock_armoury(gm.campaign)
    stock_bestiary(gm.campaign)
    return gm


@transaction.atomic
def start_sample_fight(user: User, system: str) -> Encounter:
    samples = SYSTEMS[system].samples
    gm = create_campaign(user, samples.campaign, system)
    encounter = gm.campaign.encounters.create(name=samples.encounter)
    party = [Entrant(character=hero, side=0) for hero in add_sample_party(gm.campaign)]
    foes = [
        Entrant(character=foe, side=1, count=samples.foes[foe.name], opened=True)
        for foe in gm.campaign.characters.filter(is_foe=True, name__in=samples.foes)
    ]
    encounter.entrants.add(*party, *foes, bulk=False)
    on_a_field = preparing.copy(gm, encounter.pk)
    preparing.rename(gm, on_a_field.pk, "The fight for the bridge")
    fields.use_ready(gm, on_a_field.pk, "bridge")
    return start(gm, encounter.pk)
