"""Rest, healing and harm by the GM's hand."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import CAMPAIGN, GMS, MemberRequest
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id, by_system
from characters.forms.json_values import checked
from characters.roster.access import free_to_change, party_of
from characters.roster.api.characters import CHARACTER
from characters.roster.characters import MOST_IN_PARTY
from characters.roster.resting import RestingParty
from combat.rules.core.deeds import Deed
from combat.rules.core.errors import FieldError, fields_within
from combat.rules.core.fight import AnyFight
from combat.rules.core.strict import StrictModel

routes = Routes("Characters and bestiary")


class DeedChoices(BaseModel):
    deeds: dict[str, dict[str, dict[str, str]]] = Field(
        description="For each deed, those fields whose values depend on him, with their labels."
    )

    @staticmethod
    def of(deeds: Iterable[type[Deed]], fight: AnyFight, who: int) -> "DeedChoices":
        offered = {deed.key: deed.choices(fight, fight.fighters[who]) for deed in deeds}
        return DeedChoices(
            deeds={
                key: {name: {str(v): label for v, label in of.items()} for name, of in own.items()}
                for key, own in offered.items()
            }
        )


class DeedGiven(StrictModel):
    deed: str = Field(description="Its key among the system’s `deeds`.")
    values: dict[str, Any] = by_system("deeds")

    def read(self, deeds: Iterable[type[Deed]], fight: AnyFight, who: int) -> Deed:
        offered = {deed.key: deed for deed in deeds}
        if (deed := offered.get(self.deed)) is None:
            raise FieldError("deed", f"Choose from: {', '.join(offered)}.")
        choices = deed.choices(fight, fight.fighters[who])
        return checked(deed, self.values, "values", choices=choices, fighters=fight.fighters)


class PartyDeed(DeedGiven):
    characters: list[Id] = Field(min_length=1, max_length=MOST_IN_PARTY)


class Happening(BaseModel):
    sentence: str
    sums: str = ""


class Tale(BaseModel):
    told: list[Happening]


@routes.serve(f"GET {CHARACTER}/deeds", GMS)
def get_character_deeds(request: MemberRequest, campaign_id: int, character_id: int) -> DeedChoices:
    """See what can be done to a character who is in no fight."""
    gm = request.auth
    resting = RestingParty(gm.campaign, party_of(gm))
    if character_id not in resting.characters:
        raise Http404
    return DeedChoices.of(resting.deeds.values(), resting.fight, character_id)


@routes.serve(f"POST {CAMPAIGN}/party/deeds", GMS)
def do_party_deed(request: MemberRequest, campaign_id: int, body: PartyDeed) -> Tale:
    """Rest, heal or harm characters between fights.

    The first of these deeds, which harms, and any that is `for_party` can be done to several.
    """
    gm = request.auth
    ids = list(dict.fromkeys(body.characters))
    if any(free_to_change(gm, id_).is_foe for id_ in ids):
        raise FieldError("characters", "A foe in the bestiary has no wounds.")
    resting = RestingParty(gm.campaign, party_of(gm).select_for_update(of=["self"]))
    deed = body.read(resting.deeds.values(), resting.fight, ids[0])
    if len(ids) > 1 and not resting.is_for_several(type(deed)):
        raise FieldError("characters", "This is done to one character at a time.")
    for who in ids[1:]:  # Their bodies may differ.
        body.read(resting.deeds.values(), resting.fight, who)
    with fields_within("values"):
        return Tale(told=[Happening(**line) for line in resting.do(deed, ids)])
