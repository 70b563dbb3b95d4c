"""A campaign some evenings old, at its usual size or ten times that. Import it after set-up."""

from itertools import cycle, islice

from django.db import transaction

from characters.roster.characters import copy_character
from combat.encounters.fight import directing, playing
from combat.encounters.fight.starting import start
from combat.encounters.models import Entrant
from combat.encounters.preparation import fields, saved_fields
from combat.journal import notes
from combat.rules.field.battlefield import MOST_PLACES, Battlefield
from tests.benchmarks.seeding import table_of

HEROES, KINDS_OF_FOE, OF_A_KIND, PLACES = 4, 3, 2, 6
BESTIARY, NOTES, PAST_FIGHTS, SAVED_FIELDS, ROUNDS = 50, 40, 3, 3, 4
NOTE = "The ferryman wants two coins and a story, and will not say who crossed before us. " * 3


def caves(count):
    """Each leads to the next, and to the one across from it."""
    places = [{"name": f"Cave {n}", "cover": n % 3 == 2} for n in range(count)]
    ends = [(n, n + step) for step in (1, 3) for n in range(count - step)]
    ways = [{"between": [f"Cave {one}", f"Cave {other}"]} for one, other in ends]
    return Battlefield.model_validate({"places": places, "ways": ways})


class Evenings:
    """Everything grows with `times` but the field, which stops at its limit, and the rounds."""

    @transaction.atomic
    def __init__(self, system, times):
        self.times = times
        self.table = table = table_of(system, players=HEROES, heroes=HEROES * times)
        self.gm, self.campaign = table.gm, table.gm.campaign
        self.field = caves(min(PLACES * times, MOST_PLACES))
        self.foes = list(self.campaign.characters.filter(is_foe=True).with_gear())
        for foe in islice(cycle(self.foes), max(0, BESTIARY * times - len(self.foes))):
            copy_character(foe)
        for number in range(NOTES * times):
            notes.write(self.gm, NOTE, shown=bool(number % 2))
        for number in range(SAVED_FIELDS * times):
            saved_fields.save(self.gm, f"Caves {number}", self.field, ["Cave 0", "Cave 1"])
        for _ in range(PAST_FIGHTS * times):
            self.end(self.played(self.prepare(times=1), rounds=1))
        self.ended = self.played(self.prepare(), ROUNDS)
        self.end(self.ended)

    def prepare(self, times=None):
        times = times or self.times
        encounter = self.campaign.encounters.create(name="In the caves")
        party = [Entrant(character=hero, side=0) for hero in self.table.heroes[: HEROES * times]]
        kinds = islice(cycle(f for f in self.foes if not f.sheet.boss), KINDS_OF_FOE * times)
        foes = [Entrant(character=foe, side=1, count=OF_A_KIND, opened=True) for foe in kinds]
        encounter.entrants.add(*party, *foes, bulk=False)
        fields.set_field(self.gm, encounter.pk, self.field, ["Cave 0", "Cave 1"])
        return encounter

    def played(self, encounter, rounds):
        self.campaign.characters.update(state={})
        self.table.fight = start(self.gm, encounter.pk)
        while (now := self.table.loaded()).record.prompts and now.fight.round <= rounds:
            playing.answer(self.gm, encounter.pk, {}, run=True, defaults=True)
        return self.table.fight

    def end(self, fight):
        """The foes yield, so that there is loot."""
        foes = [f.id for f in self.table.loaded().fight.fighters.values() if f.side]
        directing.update_fighters(self.gm, fight.pk, foes, {"presence": "yielded"})
        directing.end(self.gm, fight.pk, regardless=True)
