"""A campaign's table, played through the pages with Django's client."""

import html
import re
from random import Random

from django.test import Client, TestCase

from characters.campaigns.models import Campaign, Member, Role, User
from characters.equipment.armoury import stock_armoury
from characters.roster.characters import create_character
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.models import Entrant, ScreenLink
from combat.rules.core.table import LOTS
from combat.rules.live.table import LiveTable
from tests.forms.browserless import submitted

HARDY = {
    "jorune": {"weapon": "Sword", "skills": {"Sword": 8}},
    "wheel": {"weapon": "Sabre", "skills": {"Blades": 10}, "health": 900},
    "stance": {"wound_limit": 40},
    "chimera": {"weapon": "Sword", "skills": {"fight": 4}, "wound_limit": 20},
    "therion": {"weapon": "Shortsword", "skills": {"Shortsword": 3}, "hit_points": 200},
    "own": {"weapon": "Sword", "hit_points": 200},
}
KINDS = {str: "pick", bool: "tick", list: "faces"}


def load_dice(monkeypatch):
    """Each throw follows from who makes it, when and what for. Lower ids win every draw of lots.

    So two fights throw the same dice, even where one has a fighter more.
    """
    faces = LiveTable._faces

    def loaded(table, key, *arguments):
        table._people.throw = lambda sides: chance.randint(1, sides)
        chance = Random(f"{table.fight.round} {key}")
        return faces(table, key, *arguments)

    monkeypatch.setattr(LiveTable, "_faces", loaded)
    monkeypatch.setattr(LiveTable, "lot", lambda table: LOTS - int(table._scope.strip("/") or 0))


class Ear:
    """Stands where the server's stream would, and keeps what is pushed to it."""

    def __init__(self):
        self.on_close, self.closed, self.heard = None, False, ""

    def send(self, data):
        self.heard += data.decode()

    def close(self):
        if self.on_close and not self.closed:
            self.on_close()
        self.closed = True

    def news(self):
        news, self.heard = self.heard, ""
        return news


class Person:
    def __init__(self, table, member=None):
        self.table, self.member, self.client = table, member, Client()
        if member and member.user:
            self.client.force_login(member.user)

    def _url(self, path):
        return path if path.startswith("/") else self.table.address + path

    def get(self, path="", **query):
        return self.client.get(self._url(path), query)

    def sees(self, path="", **query):
        reply = self.get(path, **query)
        assert reply.status_code == 200
        return html.unescape(reply.text)

    def post(self, path, /, **fields):
        with TestCase.captureOnCommitCallbacks(execute=True):
            return self.client.post(self._url(path), fields)

    def does(self, path, /, **fields):
        reply = self.post(path, **fields)
        assert reply.status_code in (204, 302), reply.text

    def listens(self, path="stream/"):
        ear = Ear()
        self.table.ears.append(ear)
        ear.reply = self.client.get(self._url(path), stream=ear)
        return ear

    def log(self):
        return re.findall(r'id="line-[^>]*>(?:<summary>)?<span>(.*?)</span>', self.sees("log/"))

    def is_asked(self, name):
        page = self.sees()
        return any(f'value="{prompt.id}"' in page for prompt in self.table.prompts(name))

    def answers(self, name, then=(), **values):
        self.does("answer/", **self.table.form(name, **values), then=then)

    def edit(self, name, tab, /, **changes):
        """Opens one of a fighter's tabs, and posts it back with some changes."""
        path = f"fighter/{self.table.fighter(name).id}/edit/{tab}/"
        return self.post(path, **self.filled_in(path, changes))

    def edits(self, name, tab, /, **changes):
        reply = self.edit(name, tab, **changes)
        assert reply.status_code == 204, reply.text

    def arms(self, name, weapon):
        """Puts one of the armoury's weapons in a fighter's hand, by his Gear tab."""
        item = self.table.campaign.items.get(name=weapon, listed=True)
        path = f"fighter/{self.table.fighter(name).id}/edit/gear/"
        reply = self.post(path, item=item.pk, to="weapon")
        assert reply.status_code == 200, reply.text

    def filled_in(self, path, changes):
        forms = re.findall(r"<form.*?</form>", self.get(path).text, re.DOTALL)
        (form,) = [form for form in forms if f'{path}"' in form.partition(">")[0]]
        return dict(submitted(form, changes).lists())

    def marks(self, mark, *names):
        ids = " ".join(str(self.table.fighter(name).id) for name in names)
        self.does("mark/", mark=mark, fighters=ids)

    def undoes(self, steps=1, way="undo/"):
        for _ in range(steps):
            self.does(way, seen=self.table.loaded.step.number)

    def redoes(self, steps=1):
        self.undoes(steps, "redo/")

    def switches(self, **switches):
        self.does(f"{self.table.home}preferences/", **switches)


class Table:
    def __init__(self, system):
        self.campaign = Campaign.objects.create(name="The Long Road", system=system)
        stock_armoury(self.campaign)
        self.home, self.ears = f"/c/{self.campaign.pk}/", []
        self.gm = self.seat("Gwen", Role.GM)
        self.prepare()

    def seat(self, name, role=Role.PLAYER, *, phone=True, **switches):
        user = User.objects.create_guest() if phone else None
        seat = {"user": user, "name": name, "role": role, **switches}
        return Person(self, Member.objects.create(campaign=self.campaign, **seat))

    def prepare(self, name="The Ford", **fields):
        self.encounter = self.campaign.encounters.create(name=name, **fields)

    def character(self, name, sheet=(), **fields):
        sheet = self.campaign.rules.sheet(**HARDY.get(self.campaign.system, {}) | dict(sheet))
        return create_character(self.campaign, name, sheet, **fields)

    def enter(self, character, **entrance):
        entrance = {"side": int(character.is_foe), **entrance}
        Entrant.objects.create(encounter=self.encounter, character=character, **entrance)
        return character

    def hero(self, name, player=None, sheet=(), **entrance):
        return self.enter(self.character(name, sheet, player=player and player.member), **entrance)

    def foe(self, name, sheet=(), **entrance):
        return self.enter(self.character(name, sheet, is_foe=True), **entrance)

    def start(self, way="start"):
        self.gm.does(f"{self.home}encounters/{self.encounter.pk}/{way}/")
        self.encounter = self.campaign.encounters.filter(status="running").latest("started")

    def share_screen(self):
        self.gm.does(f"{self.home}shared-screen/")
        return f"/screen/{ScreenLink.objects.get(campaign=self.campaign).token}/"

    @property
    def address(self):
        return f"{self.home}fights/{self.encounter.pk}/"

    @property
    def loaded(self):
        return LoadedFight.of(self.encounter)

    @property
    def steps(self):
        return self.encounter.steps.count()

    @property
    def round(self):
        return self.loaded.record.now.round

    @property
    def fighters(self):
        return {fighter.name: fighter for fighter in self.loaded.fight.fighters.values()}

    def fighter(self, name):
        return self.fighters[name]

    def prompts(self, name):
        who = self.fighter(name).id
        return [prompt for prompt in self.loaded.record.prompts if prompt.who == who]

    @property
    def awaited(self):
        record = self.loaded.record
        return [record.now.combatants[prompt.who].name for prompt in record.prompts]

    def form(self, name, **values):
        """What his page would post for his first prompt. A fighter's name stands for his id."""
        form = {"slots": name, name: self.prompts(name)[0].id}
        for control, value in values.items():
            field = f"{name}.{control}.{KINDS.get(type(value), 'number')}"
            form[field] = self.fighter(value).id if control == "target" else value
        return {field: "on" if value is True else value for field, value in form.items()}

    def go_on(self, times=1):
        for _ in range(times):
            self.gm.does("answer/", then="defaults")

    def wait(self, turns=1):
        """Lets so many turns go by, and says whose they were."""
        names = []
        for _ in range(turns):
            names.append(self.awaited[0])
            self.gm.answers(names[-1], action="wait")
        return names
