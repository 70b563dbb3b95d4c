"""No planted marker reaches anyone who may not know it."""

import re

MARKER = re.compile(r"zqzq[a-z]+\d+x")


def markers_in(text):
    return set(MARKER.findall(text.lower()))


class Secrets:
    def __init__(self, table):
        self.table = table
        self.told = set()
        """What the players have had a right to see, if only for a moment."""

    def learn(self, story):
        fight = story.loaded.fight
        stood_in = {f.place for f in fight.fighters.values() if f.player or f.character}
        for place in fight.field.places if fight.field else ():
            if not place.hidden or place.name in stood_in:
                self.told |= markers_in(place.name)
        for fighter in story.loaded.fight.fighters.values():
            handed_over = fighter.player or fighter.character
            if handed_over or not fighter.out_of_sight:
                name = fighter.cover if fighter.cover and not handed_over else fighter.name
                own = [e for _, e in story.events if e.who == fighter.id]
                effects = [e.effect.name for e in own if e.kind == "effect_begins"]
                self.told |= markers_in(" ".join([name, *effects]))

    def check(self):
        table, chance = self.table, self.table.chance
        own = {marker.lower() for marker in table.markers}
        assert markers_in(table.gms_ear.news()) <= own
        for ear in table.ears:
            assert markers_in(ear.news()) <= self.told
        player = chance.choice(table.players)
        for path in chance.sample(self._pages(), 2):
            assert markers_in(player.get(path).text) <= self.told, path
        fighter = f"fighter/{chance.choice(list(table.loaded.fight.fighters))}/"
        assert markers_in(table.gm.sees(chance.choice(["", fighter, "log.md"]))) <= own

    def _pages(self):
        table, chance, loaded = self.table, self.table.chance, self.table.loaded
        hero, api = (
            f"characters/{chance.choice(table.party).pk}",
            f"/api/campaigns/{table.campaign.pk}",
        )
        fighter = chance.choice(list(loaded.fight.fighters))
        odds = [f"odds/?slots=a&a={prompt.id}&compare=a" for prompt in loaded.record.prompts]
        return [
            *("", "log/", "log.md", "recap/", f"replay/{chance.randint(0, loaded.fight.round)}/"),
            *(f"fighter/{fighter}/", table.screen, *odds[:3]),
            *(
                table.home + page
                for page in ("", "party/", "journal/", "armoury/", f"{hero}/", f"{hero}/history/")
            ),
            *(f"{api}/{path}" for path in ("party", "fights", f"fights/{table.encounter.pk}/log")),
        ]
