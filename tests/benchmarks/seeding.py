"""Campaigns and fights for the benchmarks. Import it once Django is set up."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import cycle, islice
from random import Random
from secrets import token_hex

from django.conf import settings
from django.test import Client
from django.urls import reverse
from PIL import Image

from characters.campaigns.models import Member, User
from characters.pictures.encoding import as_portrait
from characters.pictures.models import Picture
from characters.roster.characters import create_character
from combat.encounters.fight import playing
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import start
from combat.encounters.models import Encounter, Entrant
from combat.encounters.preparation.fields import use_ready
from combat.site.new_campaigns import create_campaign

CSRF = "x" * 32
FIELD = "tavern"
POWERS_EACH = 2


def cookies_of(member):
    client = Client()
    client.force_login(member.user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: CSRF}


def photo(width, height):
    """A JPEG with blotches and grain, which compresses about as a photograph does."""
    chance = Random(1)
    blotches = Image.frombytes("RGB", (12, 12), chance.randbytes(12 * 12 * 3))
    grain = Image.frombytes("RGB", (200, 200), chance.randbytes(200 * 200 * 3))
    size = width, height
    Image.blend(blotches.resize(size), grain.resize(size), 0.1).save(file := BytesIO(), "JPEG")
    return file.getvalue()


@cache
def _portrait():
    return as_portrait(photo(640, 640))


def portrait_in(campaign):
    return Picture.objects.create(campaign=campaign, **vars(_portrait()))


def with_powers(rules, sheet, number):
    """The catalogue's powers are dealt out in turn, and he has the `number`th hand."""
    powers = cycle(listing.item for listing in rules.catalogue if listing.item.as_power)
    hand = islice(powers, number * POWERS_EACH, (number + 1) * POWERS_EACH)
    return sheet.changed(carried=[*sheet.pack, *(one for one in hand if one not in sheet.pack)])


def character(campaign, name, sheet, changes, number, *, plain, **fields):
    if not plain:
        sheet = with_powers(campaign.rules, sheet, number)
        fields["portrait"] = portrait_in(campaign)
    return create_character(campaign, name, sheet.changed(**changes), **fields)


@dataclass
class Table:
    gm: Member
    players: list
    heroes: list
    plain: bool
    fight: Encounter = None

    @property
    def address(self):
        return reverse("encounters:fight", args=[self.gm.campaign_id, self.fight.pk])

    def loaded(self):
        return LoadedFight.of(self.gm.campaign.encounters.get(pk=self.fight.pk))

    def prepare(self, foes, **sheet):
        """An encounter with so many of the sample encounter's last foe."""
        campaign = self.gm.campaign
        kind = campaign.characters.filter(is_foe=True, name__in=campaign.rules.samples.foes).last()
        if sheet or not (self.plain or kind.portrait_id):
            kind = character(
                campaign, kind.name, kind.sheet, sheet, 0, plain=self.plain, is_foe=True
            )
        encounter = campaign.encounters.create(name="A benchmark")
        party = [Entrant(character=hero, side=0) for hero in self.heroes]
        others = Entrant(character=kind, side=1, count=foes, opened=True)
        encounter.entrants.add(*party, others, bulk=False)
        if not self.plain:
            use_ready(self.gm, encounter.pk, FIELD)
        return encounter

    def begin(self, foes, **sheet):
        self.fight = start(self.gm, self.prepare(foes, **sheet).pk)
        return self

    def play(self, steps):
        """Take the default of one open prompt at a time."""
        for _ in range(steps):
            prompts = self.loaded().record.prompts
            if not prompts:
                return
            playing.answer(self.gm, self.fight.pk, {prompts[0].id: {}})


def table_of(system, players, heroes=None, *, plain=False, owner=None, **sheet):
    """A campaign whose first heroes each have a player. `sheet` changes all their sheets.

    Unless it is `plain`, everyone has powers and a portrait, and each fight has a field.
    """
    owner = owner or User.objects.create(username=token_hex(8), name="Gwen", password="md5$none")
    gm = create_campaign(owner, "Benchmarks", system)
    campaign, rules = gm.campaign, gm.campaign.rules
    seats = [
        Member.objects.create(campaign=campaign, user=User.objects.create_guest(), name=f"P{n}")
        for n in range(players)
    ]
    party = [
        character(
            campaign,
            f"{sample.name} {'ABCDEFGHIJ'[n % 10]}{'abcdefghij'[n // 10]}",
            rules.sheet.model_validate(sample.sheet),
            sheet,
            n,
            plain=plain,
            player=seats[n] if n < players else None,
        )
        for n, sample in enumerate(islice(cycle(rules.samples.party), heroes or players))
    ]
    return Table(gm, seats, party, plain)
