"""A member who uses the API with a token of their own."""

from django.test import Client

from characters.campaigns.tokens import issue


class Bot:
    """A path with no leading slash is within the member's campaign."""

    def __init__(self, member):
        self.member = member
        self.secret = issue(member.user, "Bot")
        bearer = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=bearer)

    def send(self, method, path, body=None):
        home = "/api" if path.startswith("/") else f"/api/campaigns/{self.member.campaign_id}/"
        address = (home + path).rstrip("/")
        if method == "GET":
            return self.client.get(address, body)
        return getattr(self.client, method.lower())(address, body or {}, "application/json")

    def do(self, method, path, /, **body):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.text
        return response.json() if response.content else None

    def get(self, path, /, **query):
        return self.do("GET", path, **query)

    def post(self, path, /, **body):
        return self.do("POST", path, **body)

    def patch(self, path, /, **body):
        return self.do("PATCH", path, **body)

    def refusal(self, method, path, /, **body):
        """The status, and the field at fault if there is one."""
        response = self.send(method, path, body)
        fault = response.json()
        assert fault["detail"]
        return (response.status_code, fault["field"]) if "field" in fault else response.status_code


class Table:
    """An encounter of the player's hero, fighter 1, against two thugs, fighters 2 and 3."""

    def __init__(self, gm, player, **thugs):
        self.gm, self.player = gm, player
        gm.post("items/catalogue")
        self.hero = player.post("party", name="Mira")["id"]
        self.thug = gm.post("bestiary", name="Thug")["id"]
        self.id = gm.post("encounters", name="Brawl")["id"]
        self.encounter, self.fight = f"encounters/{self.id}", f"fights/{self.id}"
        self.enter(count=2, **thugs)

    def enter(self, **entrance):
        return self.gm.post(f"{self.encounter}/entrants", **{"character": self.thug, **entrance})

    def start(self):
        self.gm.post(f"{self.encounter}/start")
        return self

    def prompt(self):
        """Plays on until the player is asked something."""
        for _ in range(30):
            if prompts := self.player.get(self.fight)["desk"]["prompts"]:
                return prompts[0]
            self.gm.post(f"{self.fight}/answers", defaults=True)
        raise AssertionError("The player is never asked.")

    def ids_on(self, side):
        return [each["id"] for each in self.gm.get(self.fight)["sides"][side]["fighters"]]

    def step(self):
        return self.gm.get(self.fight)["console"]["step"]

    def log(self, bot):
        return " ".join(line["text"] for line in bot.get(f"{self.fight}/log")["lines"])
