"""Whatever is played, the site takes back its own export."""

import random
from contextlib import suppress

from characters.roster.characters import add_sample_party
from combat.encounters.fight import conditions, directing, playing, steps
from combat.encounters.fight.standing import OneOff
from combat.encounters.fight.starting import start
from combat.encounters.models import Entrant, Step
from combat.rules.core.errors import Refused
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.transfer.saga import play, prepare
from tests.transfer.test_campaigns import contents

ACTIONS = 30


def test_a_fight_of_every_kind_of_step(found, system, outsider):
    campaign, dice = found(system), random.Random(system)
    gm, foes = campaign.members.get(), list(campaign.characters.all())
    add_sample_party(campaign)
    campaign.characters.filter(is_foe=False).update(player=campaign.members.create(name="Pat"))
    fight = start(gm, prepare(gm, "Anything").pk)
    pk = fight.pk

    def go_on():
        if steps.load_fight(gm, pk).record.proposal:
            directing.confirm(gm, pk, None)
        else:
            play(gm, fight, 1)

    def change_dice():
        campaign.members.update(real_dice=dice.random() < 0.5)

    actions = [
        *[go_on] * 8,
        *[lambda: steps.undo(gm, pk), lambda: steps.redo(gm, pk)] * 2,
        change_dice,
        lambda: directing.vet_results(gm, pk, wanted=dice.random() < 0.7),
        lambda: conditions.lay_one_off(gm, pk, 1, OneOff(name="Dazed", rounds=1)),
        lambda: directing.correct(gm, pk, 5, standing={"hidden": dice.random() < 0.5}),
        lambda: directing.add_fighters(gm, pk, [Entrant(character=dice.choice(foes), side=1)]),
        lambda: playing.roll_freely(gm, pk, "2d6+1", secret=True),
    ]
    for _ in range(ACTIONS):
        with suppress(Refused):
            dice.choice(actions)()
    file = export_campaign(campaign).content
    copy = import_campaign(outsider.user, file).campaign
    assert export_campaign(copy).content == file
    assert contents(Step, copy) == contents(Step, campaign)
