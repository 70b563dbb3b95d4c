"""A marker is planted in every secret. Only the GM can find any."""

import re

import pytest

from characters.campaigns import conditions
from combat.rules.conditions.condition import Condition
from combat.rules.registry import SYSTEMS
from tests.encounters.tables import Person
from tests.trust.prying import arguments_at, everything, routes, without_ids, workings

MARKERS = {
    "a hidden fighter": "zlurker",
    "his cover": "zshadow",
    "his side": "zambushers",
    "his effect": "zveiled",
    "a wave to come": "zwave",
    "a wave called off": "zstraggler",
    "a real name": "zduke",
    "what a foe carries": "zdagger",
    "a foe’s modifier": r"(?<![\w.])[+−-]?937(?![\w.])",
    "a foe’s counter": "zgold",
    "a condition on the list": "zdoomed",
    "notes on the encounter": "zplot",
    "notes on a foe": "zweakness",
    "a secret roll": "zlistening",
    "a prepared encounter": "zfinale",
    "a note in the journal": "zaside",
    "a rehearsal": "zdryrun",
}


def found_in(text):
    text = without_ids(text).lower()
    return {secret for secret, marker in MARKERS.items() if re.search(marker, text)}


def plant(table):
    gm, rules = table.gm, table.campaign.rules
    conditions.save(table.campaign, Condition(name="Zdoomed", lasts="rest"))
    for name in ("Zfinale", "Zdryrun"):
        table.prepare(name)
        table.enter(table.mira)
        table.enter(table.duke)
    table.start("rehearse")
    table.prepare(notes="Zplot", sides=["Party", "Foes", "Zambushers"])
    table.enter(table.mira)
    table.enter(table.duke, cover="Stranger")
    table.foe("Zlurker", hidden=True, conditions=["Mounted"], cover="Zshadow", side=2, opened=True)
    table.foe("Zwave", joins=99, opened=True)
    table.foe("Zstraggler", joins=None)
    table.start()
    yield
    gm.edits("Zlurker", "effects", name="Zveiled", rounds=1)
    harmless = -937 if rules.key == "stance" else 937
    gm.edits("Zduke", "effects", name="Blessed", to=rules.modifiable[-1], modifier=harmless)
    gm.post(f"fighter/{table.fighter('Zduke').id}/count/", counter="Zgold", way="more")
    gm.marks("remove", "Zstraggler")
    gm.does("tray/", dice="d20", purpose="Zlistening", secret="on")
    gm.does(f"{table.home}journal/notes/", text="Zaside")


def play(table, answers):
    for _ in range(answers):
        name = table.awaited[0]
        person = table.pat if name == "Mira" else table.gm
        person.answers(name, **{"action": "wait"} if name == "Zlurker" else {})


@pytest.fixture(params=SYSTEMS)
def table(request, sit_down):
    table = sit_down(request.param)
    table.pat = table.seat("Pat")
    table.mira = table.character("Mira", player=table.pat.member)
    dagger = table.mira.sheet.weapon.model_dump() | {"name": "Zdagger"}
    sheet = {"carried": [dagger], "counters": [{"name": "Zgold"}]}
    table.duke = table.character("Zduke", sheet, is_foe=True, notes="Zweakness")
    table.screen = table.share_screen()
    return table


def test_nobody_but_the_gm_finds_a_marker(table, outsider):
    gm, pat, stranger = table.gm, table.pat, Person(table)
    ears = [pat.listens(f"{table.home}lobby/"), stranger.listens(f"{table.screen}stream/")]
    events = pat.listens(f"/api/campaigns/{table.campaign.pk}/events")
    for _ in plant(table):
        ears += [
            events,
            pat.listens(),
            stranger.listens(f"{table.screen}stream/?fight={table.encounter.pk}"),
        ]
    play(table, 3)
    gm.undoes(2)
    gm.redoes()
    play(table, 2)

    def search(person, arguments, among=None):
        opened = set()
        for url, status, text in everything(person, arguments, among or routes()):
            assert not found_in(text), url
            opened |= {url} if status == 200 else set()
        return opened

    arguments = arguments_at(table, table.screen)
    opened = search(pat, arguments)
    assert f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}/log" in opened
    assert {table.address + path for path in ("", "stream/", "fighter/2/", "log.md")} <= opened
    for other in (stranger, Person(table, outsider)):
        assert table.screen in search(other, arguments)
    assert not found_in("".join(workings(pat)))
    assert not found_in(pat.sees("odds/", **table.form("Mira")) if table.prompts("Mira") else "")

    unfound = set(MARKERS)
    # The lab is left out only because the GM's visit would start forecasts.
    quick = sorted((r for r in routes() if "lab/" not in r), key=lambda r: not r.endswith("_id>/"))
    for _, _, text in everything(gm, arguments | {"step": [1]}, quick):
        if not (unfound := unfound - found_in(text)):
            break
    assert not unfound

    gm.does("end/", regardless="true")
    afterwards = [route for route in routes() if re.search(r"fight|history|journal|_id>/$", route)]
    assert f"{table.address}recap/" in search(pat, arguments | {"step": [1]}, afterwards)
    assert all("Stranger" in ear.heard for ear in ears[2:])
    assert not found_in("".join(ear.heard for ear in ears))


def test_a_reveal_shows_only_what_it_names_and_undoing_it_hides_that_again(table):
    gm, pat = table.gm, table.pat
    list(plant(table))
    ear = pat.listens()

    def known():
        cards = [pat.get(f"fighter/{f.id}/").text for f in table.fighters.values()]
        return found_in("".join([pat.sees(), pat.sees("log.md"), pat.sees("replay/1/"), *cards]))

    gm.marks("reveal", "Zlurker")
    assert found_in(ear.news()) == known() == {"his cover", "his side", "his effect"}
    gm.undoes()
    assert found_in(ear.news()) == known() == set()
    gm.marks("unmask", "Zduke")
    assert found_in(ear.news()) == known() == {"a real name"}
    gm.marks("open", "Zduke")
    assert known() == {"a real name", "a foe’s modifier", "a foe’s counter"}


def test_a_proposed_result_is_the_gms_alone(table):
    gm, pat = table.gm, table.pat
    table.enter(table.mira)
    table.foe("Thug", opened=True)
    table.start()
    gm.does("vetting/", wanted="true")
    ear = pat.listens()
    for _ in range(6):
        if not table.loaded.record.proposal:
            table.go_on()
    proposal = gm.sees().partition('id="proposal"')[2]
    results = re.findall(r'class="line (?:miss|hit|wound|fall)"><span>(.*?)</span>', proposal)
    about_the_fight = [route for route in routes() if re.search("fight|screen", route)]
    arguments = arguments_at(table, table.screen)
    seen = [ear.news(), *(text for _, _, text in everything(pat, arguments, about_the_fight))]
    assert results
    assert not any(result in text for result in results for text in seen)
    gm.does("confirm/", seen=table.steps)
    assert all(result in ear.heard for result in results)
