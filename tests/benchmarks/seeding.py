"""Campaigns and fights for the benchmarks. Import it once Django is set up."""

from dataclasses import dataclass
from itertools import cycle, islice
from secrets import token_hex

from django.conf import settings
from django.test import Client
from django.urls import reverse

from characters.campaigns.models import Member, User
from characters.roster.characters import create_character
from combat.encounters.fight import playing
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import start
from combat.encounters.models import Encounter, Entrant
from combat.site.new_campaigns import create_campaign

CSRF = "x" * 32


def cookies_of(member):
    client = Client()
    client.force_login(member.user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: CSRF}


@dataclass
class Table:
    gm: Member
    players: list
    heroes: list
    fight: Encounter = None

    @property
    def address(self):
        return reverse("encounters:fight", args=[self.gm.campaign_id, self.fight.pk])

    def loaded(self):
        return LoadedFight.of(self.gm.campaign.encounters.get(pk=self.fight.pk))

    def begin(self, foes, **sheet):
        """A new fight against so many of the sample encounter's first foe."""
        campaign = self.gm.campaign
        kind = campaign.characters.filter(is_foe=True, name__in=campaign.rules.samples.foes).last()
        if sheet:
            kind = create_character(campaign, kind.name, kind.sheet.changed(**sheet), is_foe=True)
        encounter = campaign.encounters.create(name="A benchmark")
        party = [Entrant(character=hero, side=0) for hero in self.heroes]
        others = Entrant(character=kind, side=1, count=foes, opened=True)
        encounter.entrants.add(*party, others, bulk=False)
        self.fight = start(self.gm, encounter.pk)
        return self

    def play(self, steps):
        """Take the default of one open prompt at a time."""
        for _ in range(steps):
            prompts = self.loaded().record.prompts
            if not prompts:
                return
            playing.answer(self.gm, self.fight.pk, {prompts[0].id: {}})


def table_of(system, players, heroes=None, **sheet):
    """A campaign whose first heroes each have a player. `sheet` changes all their sheets."""
    owner = User.objects.create(username=token_hex(8), name="Gwen", password="md5$none")
    gm = create_campaign(owner, "Benchmarks", system)
    campaign, rules = gm.campaign, gm.campaign.rules
    seats = [
        Member.objects.create(campaign=campaign, user=User.objects.create_guest(), name=f"P{n}")
        for n in range(players)
    ]
    party = [
        create_character(
            campaign,
            f"{sample.name} {'ABCDEFGHIJ'[n % 10]}{'abcdefghij'[n // 10]}",
            rules.sheet.model_validate({**sample.sheet, **sheet}),
            player=seats[n] if n < players else None,
        )
        for n, sample in enumerate(islice(cycle(rules.samples.party), heroes or players))
    ]
    return Table(gm, seats, party)
