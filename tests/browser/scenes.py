"""Lays a fight on a field through the API, and opens it for the GM and one phone."""

from itertools import pairwise

from tests.browser.table import Table


def row_of(*places, behind=()):
    """A field whose places each lead to the next. A place is a name, or all its fields."""
    places = [{"name": place} if isinstance(place, str) else place for place in places]
    names = [place["name"] for place in places]
    ways = [{"between": pair, "behind": pair[1] in behind} for pair in pairwise(names)]
    return {"places": places, "ways": ways}


class Scene:
    def __init__(self, campaign, field):
        self.campaign = campaign
        self.api = f"/api/campaigns/{campaign.home.split('/')[2]}"
        self.encounter = self.call("POST", "/encounters", field=field)
        self.path = f"/encounters/{self.encounter['id']}"
        for entrant in self.encounter["entrants"]:
            self.call("DELETE", f"{self.path}/entrants/{entrant['id']}")

    def call(self, method, path, **body):
        gm = self.campaign.gm
        headers = {"X-CSRFToken": gm.cookies["csrftoken"]}
        reply = gm.request(method, self.api + path, json=body or None, headers=headers)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def enter(self, name, place, sheet=None, *, side=1, **entrance):
        """With a `sheet` he is made for the scene."""
        if sheet is not None:
            made = self.call("POST", "/bestiary" if side else "/party", name=name, sheet=sheet)
            self.campaign.ids[name] = made["id"]
        who = int(self.campaign.ids[name])
        self.call(
            "POST", f"{self.path}/entrants", character=who, side=side, place=place, **entrance
        )

    def start(self, screens, hero, **options):
        return Table.at(screens, self.campaign, f"{self.path[1:]}/", [hero], **options)
