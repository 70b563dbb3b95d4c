"""Fights of a system's ready party, played with seeded dice."""

from random import Random

from combat.encounters.fight import directing, playing
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import start
from combat.encounters.models import Entrant


class Fought:
    def __init__(self, gm, party, *foes, name="The ford", rehearsal=False):
        """`foes` are unsaved entrants."""
        self.gm = gm
        encounter = gm.campaign.encounters.create(name=name, notes="NOTE-MARK")
        heroes = [Entrant(character=hero, side=0) for hero in party]
        encounter.entrants.add(*heroes, *foes, bulk=False)
        self.pk = start(gm, encounter.pk, rehearsal=rehearsal).pk

    @property
    def loaded(self):
        return LoadedFight.of(self.gm.campaign.encounters.get(pk=self.pk))

    def step(self):
        playing.answer(self.gm, self.pk, {}, defaults=True)

    def play(self, rounds=30):
        """Until it is decided, or that many rounds are over."""
        while (loaded := self.loaded).fight.round <= rounds and not loaded.fight.decided:
            self.step()
        return self

    def correct(self, fighter, **standing):
        directing.correct(self.gm, self.pk, fighter, standing=standing)

    def end(self):
        directing.end(self.gm, self.pk, regardless=True)
        return self

    def won(self):
        """Every foe yields, and the fight ends."""
        foes = [f.id for f in self.loaded.fight.fighters.values() if f.side]
        directing.update_fighters(self.gm, self.pk, foes, {"presence": "yielded"})
        return self.end()


def seed_dice(monkeypatch, seed=1):
    dice, seating = Random(seed), LoadedFight.seating

    def seeded(loaded):
        seats = seating(loaded)
        object.__setattr__(seats, "dice", dice)
        return seats

    monkeypatch.setattr(LoadedFight, "seating", seeded)
