"""Runs beside a real server, on its data: sets up fights, and reads back what they recorded."""

import json
from itertools import pairwise

from django.conf import settings
from django.test import Client

from characters.campaigns.models import Campaign, Member, Role, User
from characters.roster.characters import create_character
from combat.encounters.fight.starting import start
from combat.encounters.fight.storage import entries_of, record_of
from combat.encounters.models import Encounter, Entrant

# Too hardy to fall, so that the blows are real and the fights never end.
HARDY = {
    "wheel": {"weapon": "Sabre", "skills": {"Blades": 2}, "health": 9999},
    "therion": {"weapon": "Shortsword", "hit_points": 9999},
}
PLAYERS = ["Pat", "Quin", "Rae", "Sam"]


def set_up(systems):
    print(json.dumps([_fight(system) for system in systems]))  # noqa: T201


def _fight(system):
    campaign = Campaign.objects.create(name="Storm", system=system)
    sheet = campaign.rules.sheet(**HARDY[system])
    gm, encounter = _seat(campaign, "GM", Role.GM), campaign.encounters.create(name="Storm")
    players = [_seat(campaign, name, Role.PLAYER) for name in PLAYERS]
    for player in players:
        hero = create_character(campaign, f"{player.name}’s hero", sheet, player=player)
        Entrant.objects.create(encounter=encounter, character=hero, side=0)
    foe = create_character(campaign, "Foe", sheet, is_foe=True)
    Entrant.objects.create(encounter=encounter, character=foe, side=1, count=len(PLAYERS))
    start(gm, encounter.pk)
    sessions = {member.pk: _cookies(member) for member in (gm, *players)}
    return {"address": f"/c/{campaign.pk}/fights/{encounter.pk}/", "sessions": sessions}


def _seat(campaign, name, role):
    user = User.objects.create_guest()
    return Member.objects.create(campaign=campaign, user=user, name=name, role=role)


def _cookies(member):
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(member.user)
    return {name: client.cookies[name].value}


def read_back():
    """Every step after a fight's first, by what it changed and never by its receipt."""
    steps = [step for encounter in Encounter.objects.all() for step in _steps(encounter)]
    print(json.dumps(steps))  # noqa: T201


def _steps(encounter):
    stored = [(step, record_of(step)) for step in encounter.steps.order_by("number")]
    for (earlier, before), (step, after) in pairwise(stored):
        assert step.number == earlier.number + 1
        closed = [p for p in before.prompts if p.id not in {still.id for still in after.prompts}]
        told = [entry.told for entry in entries_of(step)]
        yield {
            "member": step.member_id,
            "targets": {prompt.id: _target(prompt, before, after) for prompt in closed},
            "rolls": [one.fields["purpose"] for one in told if one.kind == "free_roll"],
        }


def _target(prompt, before, after):
    if after.start == before.start:
        return after.exchange.answers[prompt.key].get("target")
    question = prompt.key.rpartition(":")[2].partition("#")[0]
    return after.now.combatants[prompt.who].last[question].get("target")
