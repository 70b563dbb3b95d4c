"""Campaigns with something on every page, and an address for each route of the URL table."""

import json
import sys
from itertools import cycle, product
from secrets import token_hex

import pytest
from django.test import Client
from django.urls import get_resolver

from characters.campaigns.models import AccountInvitation, Member, User
from characters.campaigns.seats import start_campaign
from combat.encounters.fight import playing
from combat.encounters.models import Entrant, ScreenLink
from combat.encounters.preparation import fields, saved_fields
from combat.encounters.views.deeds import deeds_of
from combat.encounters.views.tabs import tabs_of
from tests.benchmarks.seeding import cookies_of, table_of
from tests.encounters.recap.fights import Fought, seed_dice
from tests.encounters.tables import HARDY
from tests.site.test_access import routes
from tests.trust.prying import PARAMETER

ODD = ["W" * 40, "<script>alert(1)</script>", "=1+1", '{{x}} "><i id=planted>', "אביגיל 🐉 مرحبا"]
LONG = "Wolfeschlegelsteinhausenbergerdorff of <script>the Marches"
CROWD = 16


def _renamed(rows, names):
    for row, name in zip(rows, names, strict=False):
        row.name = name
        row.save()


def _first_asked(fight, *, is_roll):
    """Plays on until a player is asked. Returns him and his prompt."""
    for _ in range(100):
        loaded = fight.loaded
        for prompt in loaded.record.prompts:
            if (player := loaded.player_of(prompt.who)) and prompt.is_roll == is_roll:
                return player, prompt
        fight.step()
    raise AssertionError("No player was ever asked.")


class Showcase:
    """A crowded campaign full of odd names. `player` has a choice to make; `thrower`, dice."""

    def __init__(self, system):
        hardy = {key: n for key, n in HARDY.get(system, {}).items() if isinstance(n, int)}
        table = table_of(system, players=7, heroes=8, plain=True, **hardy)
        self.gm, self.campaign, self.heroes = table.gm, table.gm.campaign, table.heroes
        self.thrower = table.players[-1]
        self.thrower.real_dice = True
        self.thrower.save()
        self.spare = self.heroes[-1]  # In no fight, so that he can be edited.
        self.foes = list(self.campaign.characters.filter(is_foe=True)[:4])
        self.item = self.heroes[0].gear.first().item
        _renamed(
            [self.campaign, self.item, self.foes[0], self.heroes[0], self.spare], cycle([LONG])
        )
        for rows in (table.players, self.heroes[1:], self.foes[1:3]):
            _renamed(rows, ODD)
        self._keep_house()
        with pytest.MonkeyPatch.context() as patch:
            seed_dice(patch)
            self._fight()

    def _keep_house(self):
        user, campaign = self.gm.user, self.campaign
        User.objects.update(is_owner=False)
        User.objects.filter(pk=user.pk).update(is_owner=True)
        user.tokens.create(name=ODD[0], digest=user.username)
        start_campaign(user, LONG, campaign.system).campaign.discard()
        campaign.encounters.create(name=LONG).discard()
        campaign.encounters.create(name=LONG, archived=True)
        campaign.journal_notes.create(by=ODD[0], text=LONG).discard()
        self.note = campaign.journal_notes.create(
            by=ODD[3], text="\n".join([LONG, *ODD]), shown=True
        )
        Member.objects.create(campaign=campaign, name="Nophone")
        self.screen = ScreenLink.objects.create(campaign=campaign).token
        self.invitation = campaign.invitations.create().token
        self.welcome = AccountInvitation.objects.create().token
        client = Client()
        client.force_login(user)
        study = f"/c/{campaign.pk}/lab/studies/{campaign.rules.studies[0].key}/"
        client.post(study, {"share": ""}, headers={"Host": "127.0.0.1"})

    def _entrants(self, count):
        first, *rest = self.foes
        others = [Entrant(character=foe, side=1) for foe in rest]
        return [Entrant(character=first, side=1, count=count, opened=True), *others]

    def _fight(self):
        party, alone = self.heroes[:6], self.heroes[6:7]
        self.ended = Fought(self.gm, party, *self._entrants(1), name=LONG).play(2).won()
        self.prepared = self.campaign.encounters.create(name=LONG, notes=" ".join(ODD))
        heroes = [Entrant(character=hero, side=0) for hero in party]
        self.prepared.entrants.add(*heroes, *self._entrants(3), bulk=False)
        fields.use_ready(self.gm, self.prepared.pk, "tavern")
        fields.rename_place(self.gm, self.prepared.pk, 0, ODD[3])
        saved_fields.save_from(self.gm, self.prepared.pk, LONG)
        self.throwing = Fought(self.gm, alone, self._entrants(1)[0], name=ODD[3])
        _first_asked(self.throwing, is_roll=True)
        self.running = Fought(self.gm, party, *self._entrants(CROWD), name=LONG)
        playing.roll_freely(self.gm, self.running.pk, dice="2d6", purpose=ODD[3])
        self.rolled = self.running.loaded.step.number
        self.player, self.prompt = _first_asked(self.running, is_roll=False)
        self.spare.player = self.player
        self.spare.save()

    def _arguments(self, route):
        """For each parameter, the first of these words that is in the route decides its values."""
        rules = self.campaign.rules
        over = dict.fromkeys(["recap", "replay", "loot", "log.md"], (self.ended.pk,))
        deeds = [deed for deed in rules.deeds if deed.between_fights]
        arguments = {
            "campaign_id": {"": [self.campaign.pk]},
            "encounter_id": over | {"fights": [self.running.pk], "": [self.prepared.pk]},
            "character_id": {"history": [self.heroes[0].pk], "": [self.spare.pk]},
            "entrant_id": {"": [self.prepared.entrants.last().pk]},
            "field_id": {"": [self.campaign.saved_fields.get().pk]},
            "note_id": {"": [self.note.pk]},
            "item_id": {"": [self.item.pk]},
            "seat_id": {"": [self.player.pk]},
            "study_id": {"": [self.campaign.shared_studies.get().pk]},
            "prompt_id": {"": [self.prompt.id]},
            "kind": {"": sorted({item.kind for item in self.campaign.items.all()})},
            "tab": {"": [*tabs_of(rules), *deeds_of(rules)]},
            "key": {
                "studies": [rules.studies[0].key],
                "party": [deed.key for deed in deeds if deed.for_party],
                "": [deed.key for deed in deeds],
            },
            "step": {"": [self.rolled]},
            "place": {"": [0]},
            "token": {
                "screen": [self.screen],
                "join": [self.invitation],
                "": [self.welcome],
            },
        }
        for name in PARAMETER.findall(route):
            by_word = arguments.get(name, {"": [1]})
            yield next(values for word, values in by_word.items() if word in route)

    def addresses(self):
        """For each route but the API's: who may open it, and its addresses in this campaign."""
        for route, access in routes(get_resolver().url_patterns):
            if "^" not in route:
                pattern = PARAMETER.sub("{}", route)
                yield access, [pattern.format(*v) for v in product(*self._arguments(route))]


def _empty(system):
    """A campaign with no armoury, bestiary, party or encounter."""
    user = User.objects.create(username=token_hex(8), name="Gwen", password="md5$none")
    gm = start_campaign(user, "The Long Road", system)
    guest = User.objects.create_guest()
    return gm, Member.objects.create(campaign=gm.campaign, user=guest, name="Pat")


def describe(system):
    """Seeds a real server's database, and prints what a browser needs to know of it."""
    show, (gm, player) = Showcase(system), _empty(system)
    seats = {"GM": show.gm, "player": show.player, "thrower": show.thrower}
    seats |= {"new GM": gm, "new player": player}
    home = f"/c/{show.campaign.pk}/"
    facts = {
        "cookies": {who: cookies_of(member) for who, member in seats.items()},
        "routes": list(show.addresses()),
        "home": home,
        "empty": f"/c/{gm.campaign_id}/",
        "fight": f"{home}fights/{show.running.pk}/",
        "throwing": f"{home}fights/{show.throwing.pk}/",
        "ended": f"{home}fights/{show.ended.pk}/",
        "foe": f"{home}characters/{show.foes[0].pk}/",
    }
    sys.stdout.write(json.dumps(facts))
