"""Each feature by its page, its API call and its command, at the usual size and ten times it.

python -m tests.benchmarks.features [SYSTEM]
"""

import json
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory

from tests.benchmarks.bench import middle, served
from tests.benchmarks.pages import client_for
from tests.forms.browserless import submitted

SIZES = {1: 5, 10: 3}
"""How often a quick feature is timed at each size, after once to warm up."""
WAYS = ("page", "API", "command")
READ_MS, MOST_GROWTH = 30, 12
FIGHTS = 300


class Timer:
    """A GM's requests and commands, with the milliseconds that each took."""

    def __init__(self, site, system, times):
        from characters.campaigns import tokens
        from tests.benchmarks.evenings import Evenings

        self.site, self.times, self.taken, self.reads = site, times, defaultdict(list), set()
        self.evenings = Evenings(system, times)
        gm = self.evenings.gm
        self.number, self.heroes = str(gm.campaign_id), [h.pk for h in self.evenings.table.heroes]
        self.browser = client_for(site, gm)
        self.browser.follow_redirects = False
        self.script = site.client(headers={"Authorization": f"Bearer {tokens.issue(gm.user, 'x')}"})
        self.browser.timeout = self.script.timeout = 300

    @contextmanager
    def timing(self, what, way):
        began = time.perf_counter()
        yield
        self.taken[what, way].append((time.perf_counter() - began) * 1000)

    def _send(self, what, way, client, method, home, path, **options):
        with self.timing(what, way):
            address = path if path.startswith("/") else home + path
            reply = client.request(method, address, **options)
        assert reply.status_code < 400, (address, reply.status_code, reply.text[-2000:])
        return reply

    def page(self, what, path, data=None, **options):
        method, home = "GET" if data is None else "POST", f"/c/{self.number}/"
        return self._send(what, "page", self.browser, method, home, path, data=data, **options)

    def api(self, what, request, body=None, **options):
        (method, path), home = request.split(), f"/api/campaigns/{self.number}/"
        return self._send(what, "API", self.script, method, home, path, json=body, **options)

    def read(self, what, page, api=None):
        """Those that the target for reads holds for."""
        self.reads.add(what)
        return page and self.page(what, page), api and self.api(what, f"GET {api}").json()

    def submit(self, what, path, changes=()):
        form = submitted(self.page("", path).text, changes)
        assert self.page(what, path, dict(form.lists())).is_redirect, path

    def command(self, what, *arguments, typed=""):
        with self.timing(what, "command"):
            done = self.site.run(*arguments, typed=typed)
        assert done.returncode == 0, done.stderr


def lists(gm):
    gm.read("Campaign's home", f"/c/{gm.number}/")
    gm.read("Party", "party/", "party")
    gm.read("Bestiary", "bestiary/", "bestiary")
    gm.read("Armoury", "armoury/", "items")
    gm.read("Encounters", "encounters/", "encounters")
    gm.read("Conditions", "rules/conditions/", "conditions")
    gm.read("Journal", "journal/", "journal")
    gm.page("  write a note", "journal/notes/", {"text": "A storm."})
    gm.api("  write a note", "POST journal/notes", {"text": "A storm."})


def sheets(gm):
    hero = f"characters/{gm.heroes[0]}"
    gm.read("A sheet with powers", f"{hero}/", hero)
    gm.read("  its form", f"{hero}/edit/")
    gm.read("  its history", f"{hero}/history/", f"{hero}/history")
    gm.read("  a new power's form", f"{hero}/powers/new/")
    name = f"Gale {time.monotonic_ns()}"
    gm.submit("  make a power", f"{hero}/powers/new/", {"name": name})
    gm.api("  make a power", "POST items", {"item": {"kind": "power", "name": f"{name}!"}})
    gm.read("Rest", "party/deeds/rest/", f"{hero}/deeds")
    gm.submit("  rest the party", "party/deeds/rest/")
    gm.api("  rest the party", "POST party/deeds", {"deed": "rest", "characters": gm.heroes})


def fields(gm):
    encounter = f"encounters/{gm.evenings.prepare().pk}"
    gm.read("An encounter and its field", f"{encounter}/", encounter)
    gm.read("  search for foes", f"{encounter}/foes/?q=a", "bestiary?q=a")
    gm.read("  cards to print", f"{encounter}/cards/")
    gm.read("  saved fields", None, "fields")
    gm.page("  add a foe", f"{encounter}/enter/{gm.evenings.foes[0].pk}/", {})
    foe = {"character": gm.evenings.foes[1].pk, "side": 1}
    gm.api("  add a foe", f"POST {encounter}/entrants", foe)
    gm.page("  edit a place", f"{encounter}/field/places/move/", {"place": 1, "x": 40, "y": 60})
    field = gm.evenings.field.model_dump(mode="json")
    gm.api("  edit a place", f"PATCH {encounter}", {"field": field})
    gm.page("  take a ready field", f"{encounter}/field/ready/", {"ready": "ambush"})
    gm.api("  take a ready field", f"PUT {encounter}/field", {"ready": "chase"})


def fights(gm):
    gm.evenings.campaign.characters.update(state={})
    number = gm.evenings.prepare().pk
    gm.page("Start a fight", f"encounters/{number}/start/", {})
    in_a_fight(gm, f"fights/{number}")
    gm.page("  end it", f"fights/{number}/end/", {"regardless": "true"})
    number = gm.evenings.prepare().pk
    gm.api("Start a fight", f"POST encounters/{number}/start")
    gm.api("  end it", f"POST fights/{number}/end", {"regardless": True})


def prompt_with(gm, fight, is_wanted):
    """Plays on until a prompt offers an action that is wanted. Returns both."""
    for _ in range(200):
        for prompt in gm.api("", f"GET {fight}/prompts").json()["items"]:
            actions = [one for one in prompt["controls"] if one["name"] == "action"]
            for option in actions[0]["options"] if actions else ():
                if is_wanted(option["value"]):
                    return prompt["id"], option["value"]
        gm.api("", f"POST {fight}/answers", {"defaults": True})
    raise AssertionError(fight)


def in_a_fight(gm, fight):
    from combat.rules.powers.power import is_power

    prompt, _ = prompt_with(gm, fight, bool)
    gm.read("  open it", f"{fight}/", fight)
    gm.read("  a fighter's card", f"{fight}/fighter/1/", f"{fight}/fighters/1")
    gm.page("  odds, compared", f"{fight}/odds/?slots=a&a={prompt}&compare=a")
    gm.api("  odds, compared", f"POST {fight}/prompts/{prompt}/odds", {"compare": True})
    foes = list(range(len(gm.heroes) + 1, len(gm.heroes) + 1 + 3 * gm.times))
    chosen = " ".join(map(str, foes))
    gm.read("  conditions to lay", f"{fight}/conditions/?fighters={chosen}")
    gm.page("  lay one", f"{fight}/conditions/lay/", {"fighters": chosen, "lay": "Inspired"})
    gm.api("  lay one", f"POST {fight}/conditions", {"name": "Frightened", "fighters": foes})
    gm.page("  move fighters", f"{fight}/move/", {"fighters": chosen, "place": "Cave 2"})
    gm.api("  move fighters", f"POST {fight}/moves", {"fighters": foes, "place": "Cave 0"})
    for what, is_wanted in {
        "  use a power": is_power,
        "  try a stunt": "power:Trip".__eq__,
    }.items():
        prompt, action = prompt_with(gm, fight, is_wanted)
        gm.page(what, f"{fight}/answer/", {"slots": "a", "a": prompt, "a.action.pick": action})
        gm.page("  undo", f"{fight}/undo/", {})
        prompt, action = prompt_with(gm, fight, is_wanted)
        gm.api(what, f"POST {fight}/answers", {"answers": {prompt: {"action": action}}})
        gm.api("  undo", f"POST {fight}/undo")


def recaps(gm):
    fight = f"fights/{gm.evenings.ended.pk}"
    gm.read("Recap", f"{fight}/recap/", f"{fight}/recap")
    gm.read("  replay", f"{fight}/replay/1/", f"{fight}/replay/1")
    _, loot = gm.read("  loot", f"{fight}/loot/", f"{fight}/loot")
    thing = {key: loot["left"][0][key] for key in ("fighter", "number", "item")}
    gift = gm.api("  give loot", f"POST {fight}/loot", {**thing, "character": gm.heroes[0]})
    gm.api("", f"DELETE {fight}/loot/{gift.json()['id']}")
    find = " ".join(map(str, thing.values()))
    gm.page("  give loot", f"{fight}/loot/", {"to": gm.heroes[0], "find": find})
    [gift] = gm.api("", f"GET {fight}/loot").json()["given"]
    gm.api("", f"DELETE {fight}/loot/{gift['id']}")


def stories(gm):
    fight = f"fights/{gm.evenings.ended.pk}"
    gm.page("A recap's story: the first line", f"{fight}/story/")
    gm.page("  the firm one", f"{fight}/story/?counts=1")
    gm.page("  again", f"{fight}/story/")
    gm.api("  again", f"GET {fight}/story")


def coaching(gm):
    fight = f"fights/{gm.evenings.played(gm.evenings.prepare(), rounds=1).pk}"
    prompt, _ = prompt_with(gm, fight, bool)
    gm.page("The coach: first advice; all of it", f"{fight}/coach/{prompt}/")
    gm.api("The coach: first advice; all of it", f"POST {fight}/prompts/{prompt}/coach", {})
    gm.page("  who is winning", f"{fight}/winning/")
    gm.page("", f"{fight}/end/", {"regardless": "true"})


def questions(gm):
    system, sheet = gm.evenings.campaign.system, {"sheet": gm.evenings.foes[0].sheet.model_dump()}
    odds = [{"system": system, "attacker": sheet, "defender": sheet}] * 10 * gm.times
    gm.page("Odds: the calculator; 10 questions", "lab/odds/")
    gm.api("Odds: the calculator; 10 questions", "POST /api/odds", odds)
    gm.command("Odds: the calculator; 10 questions", "odds", "-", typed=json.dumps(odds))
    sides = {side: [{**sheet, "count": 4}] for side in "AB"}
    forecast = {"system": system, "fights": FIGHTS * gm.times, "sides": sides}
    gm.api(f"A forecast of {FIGHTS} fights", "POST /api/forecast", forecast)
    gm.command(f"A forecast of {FIGHTS} fights", "forecast", "-", typed=json.dumps(forecast))


def pictures(gm):
    from tests.benchmarks.seeding import photo

    picture = photo(round(1260 * gm.times**0.5), round(950 * gm.times**0.5))
    hero, encounter = f"characters/{gm.heroes[0]}", f"encounters/{gm.evenings.prepare().pk}"
    what = "A portrait from 1.2 megapixels"
    gm.page(what, f"{hero}/face/", {}, files={"portrait": picture})
    gm.api(what, f"POST {hero}/portrait", files={"file": picture})
    gm.page("  a map", f"{encounter}/field/map/", {}, files={"map": picture})
    gm.api("  a map", f"POST {encounter}/map", files={"file": picture})


def files(gm):
    with TemporaryDirectory() as folder:
        gm.page("Export the bestiary", "files/bestiary/")
        upload = {"file": gm.api("Export the bestiary", "GET spreadsheets/bestiary").content}
        gm.command("Export the bestiary", "export", gm.number, f"{folder}/a.xlsx", "--bestiary")
        gm.page("  preview its import", "bestiary/import/", {}, files=upload)
        gm.api("  preview its import", "POST spreadsheets/bestiary/import?preview=1", files=upload)
        into = "--into", gm.number, "--bestiary", "--preview"
        gm.command("  preview its import", "import", f"{folder}/a.xlsx", *into)
        gm.page("Export the campaign", "files/campaign/")
        upload = {"file": gm.api("Export the campaign", "GET export").content}
        gm.command("Export the campaign", "export", gm.number, f"{folder}/a.json")
        gm.command("A backup", "backup", f"{folder}/backup")
        assert gm.page("  import it", "/import/", {}, files=upload).is_redirect
        gm.api("  import it", "POST /api/campaigns/import", files=upload)
        username = gm.evenings.gm.user.username
        gm.command("  import it", "import", f"{folder}/a.json", "--gm", username)


def own_game(gm):
    from tests.benchmarks.seeding import table_of

    campaign = table_of("own", 0, len(gm.heroes), owner=gm.evenings.gm.user).gm.campaign_id
    page, api = f"/c/{campaign}/rules/house/", f"/api/campaigns/{campaign}/house-rules"
    for number in range(SIZES[gm.times]):
        gm.read("Your own game's set-up", page, api)
        form = submitted(gm.page("", page).text, {"dice": "3d6"})
        gm.read("  its sample exchange", f"{page}sample/?{form.urlencode()}")
        gm.submit("  save it", page, {"dice": f"{number + 1}d8"})
        gm.api("  save it", f"PATCH {api}", {"rules": {"dice": "d20"}})


QUICK = lists, sheets, fields, fights, recaps
SLOW = stories, coaching, questions, pictures, own_game, files


def measure(gm):
    for feature in QUICK:
        for _ in range(1 + SIZES[gm.times]):
            feature(gm)
    for feature in SLOW:
        feature(gm)
    return {key: middle(times[1:] or times) for key, times in gm.taken.items() if key[0]}


def cell(what, way, usual, large, reads):
    if (what, way) not in usual:
        return ""
    small, big = usual[what, way], large[what, way]
    misses = (what in reads and small > READ_MS) or big > small * MOST_GROWTH
    return f"{small:6.0f} {big:6.0f} {big / small:4.1f}x{' !' if misses else '  '}"


def main(system="chimera"):
    with served(ROUNDKEEPER_REQUESTS_A_MINUTE="1000000") as site:
        usual = measure(gm := Timer(site, system, 1))
        large = measure(Timer(site, system, 10))
    print(f"Milliseconds in {system}, usual and at ten times the size.")
    print(f"A ! marks a usual read over {READ_MS} ms, or growth over {MOST_GROWTH}x.")
    print(f"{'':35}{''.join(f'{way:>19}  ' for way in WAYS)}")
    for what in dict.fromkeys(what for what, _ in usual):
        cells = map(partial(cell, what, usual=usual, large=large, reads=gm.reads), WAYS)
        print(f"{what:35}{''.join(f'{each:21}' for each in cells)}".rstrip())


if __name__ == "__main__":
    main(*sys.argv[1:])
