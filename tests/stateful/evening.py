"""One campaign being played, by people whose every request is checked to count once."""

import json
from collections import Counter
from functools import partial
from io import BytesIO
from itertools import count
from uuid import uuid4

from django.db import connection
from django.test import TestCase

from characters.roster.characters import add_sample_party, create_character
from combat.encounters.models import Encounter, Status
from combat.rules.field.ready_fields import ready_fields
from tests.encounters.tables import Person, Table
from tests.rules.powers.made_up import empowered

BOOKKEEPING = {"django_session", "campaigns_receipt"}


def everything_stored():
    with connection.cursor() as cursor:
        rows = {}
        for name in set(connection.introspection.django_table_names()) - BOOKKEEPING:
            cursor.execute(f'SELECT * FROM "{name}"')
            rows[name] = Counter(map(_comparable, cursor.fetchall()))
        return rows


def _comparable(row):
    return repr([bytes(cell) if isinstance(cell, memoryview) else cell for cell in row])


def changed_since(before):
    return sorted(name for name, rows in everything_stored().items() if rows != before[name])


class Evening(Table):
    """Two players and a GM, with the system's sample party and foes, and a secret in each."""

    def __init__(self, system, tag, chance):
        super().__init__(system)
        self.tag, self.chance, self.numbers = tag, chance, count(10)
        self.statuses = Counter()
        self.markers = set()
        """Every word that was ever planted as a secret."""
        self.effects = {}
        """The rounds of each effect that the GM has laid, by name."""
        self.players = [self.seat("Pat"), self.seat("Quin", real_dice=chance.random() < 0.6)]
        self.screen, self.onlooker = self.share_screen(), Person(self)
        self.gms_ear = self.gm.listens(f"/api/campaigns/{self.campaign.pk}/events")
        self.players[0].listens(f"/api/campaigns/{self.campaign.pk}/events")
        heroes = add_sample_party(self.campaign)
        for hero, player in zip(heroes, [*self.players, None], strict=False):
            hero.player, hero.notes = player and player.member, self.secret("past")
            hero.save()
        self.campaign.characters.filter(pk__in=[hero.pk for hero in heroes[3:]]).delete()
        self.encounter.delete()
        self.encounter = None
        self.prepare(self.secret("finale"))
        self.begin_fight()

    def secret(self, what):
        marker = f"Zqzq{self.tag}{what}{next(self.numbers)}x"
        self.markers.add(marker)
        return marker

    def sample_foe(self, name):
        sample = self.chance.choice(self.campaign.rules.samples.bestiary)
        sheet = self.campaign.rules.sheet(**self._maybe_empowered(sample.sheet))
        return create_character(self.campaign, name, sheet, is_foe=True, notes=self.secret("flaw"))

    def _maybe_empowered(self, sheet):
        rules = self.campaign.rules
        return empowered(rules, self.chance, sheet) if self.chance.random() < 0.5 else sheet

    def begin_fight(self):
        self.prepare(f"Fight {next(self.numbers)}", notes=self.secret("plot"))
        for hero in self.party:
            self.enter(hero)
        self.enter(self.sample_foe("Thug"), count=self.chance.randint(1, 2), opened=True)
        unseen = {
            "duke": {"cover": "Stranger"},
            "lurker": {"hidden": True},
            "wave": {"joins": self.chance.choice([None, 2, 4])},
        }
        for what, entrance in unseen.items():
            if self.chance.random() < 0.5:
                self.enter(self.sample_foe(self.secret(what)), **entrance)
        prepared = f"{self.home}encounters/{self.encounter.pk}/"
        if self.chance.random() < 0.5:
            self._lay_out_a_field(f"{prepared}field/")
        self.submit(self.gm, f"{prepared}start/")
        self.players[1].listens()
        self.onlooker.listens(f"{self.screen}stream/?fight={self.encounter.pk}")

    def _lay_out_a_field(self, field):
        self.submit(self.gm, f"{field}ready/", ready=self.chance.choice([*ready_fields()]))
        self.submit(self.gm, f"{field}places/")
        last = len(self.encounter.field["places"]) - 1
        self.submit(self.gm, f"{field}places/{last}/mark/", on="hidden")
        self.submit(self.gm, f"{field}places/{last}/name/", value=self.secret("cave"))
        self.submit(self.gm, f"{field}ways/", place=0, other=last)
        entrant = self.chance.choice(list(self.encounter.entrants.all()))
        self.submit(self.gm, f"{field}put/", entrant=entrant.pk, place=self.chance.randrange(last))

    @property
    def party(self):
        return list(self.campaign.characters.filter(is_foe=False).with_gear().order_by("pk"))

    @property
    def is_running(self):
        return self.encounter.status == Status.RUNNING

    def submit(self, person, path, /, **fields):
        """As a page does. A path with no leading slash is within the fight."""
        url = path if path.startswith("/") else self.address + path
        return self._send(lambda headers: person.client.post(url, fields, headers=headers))

    def call(self, person, method, path, /, **body):
        """As a script does. `{fight}` stands for the fight's own path."""
        request = method, self._api(path), json.dumps(body), "application/json"
        return self._send(lambda headers: person.client.generic(*request, headers=headers))

    def upload(self, person, path, content):
        post = partial(person.client.post, self._api(path))
        return self._send(lambda headers: post({"file": BytesIO(content)}, headers=headers))

    def read(self, person, path):
        reply = person.client.get(self._api(path))
        assert reply.status_code == 200, reply.text
        return reply.json()

    def _api(self, path):
        within = path.replace("{fight}", f"fights/{self.encounter.pk}")
        return f"/api/campaigns/{self.campaign.pk}/{within}"

    def _send(self, request):
        """Says whether it was accepted. Its reply may be lost, and then it is sent again."""
        headers, before = {"Idempotency-Key": uuid4().hex}, everything_stored()
        with TestCase.captureOnCommitCallbacks(execute=True):
            reply = request(headers)
        self.statuses["accepted" if reply.status_code < 400 else "refused"] += 1
        assert reply.status_code < 500, reply.text
        self.encounter = Encounter.objects.select_related("campaign").get(pk=self.encounter.pk)
        self.campaign = self.encounter.campaign
        if reply.status_code >= 400:
            assert not changed_since(before), f"Refused with {reply.status_code}: {reply.text}"
        elif self.chance.random() < 0.5:
            after = everything_stored()
            with TestCase.captureOnCommitCallbacks(execute=True):
                again = request(headers)
            self.statuses["sent again"] += 1
            assert again.status_code == reply.status_code, again.text
            assert not changed_since(after), "It counted twice."
        return reply.status_code < 400
