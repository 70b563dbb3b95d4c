"""Two fights that differ only in a secret give a viewer the same bytes, ids and tokens aside."""

import re
from datetime import UTC, datetime, timedelta
from itertools import zip_longest

import pytest

from characters.campaigns import conditions
from characters.pictures.storing import store_portrait
from characters.roster.faces import set_emblem, set_portrait
from combat.encounters.fight.storage import entries_of
from combat.encounters.models import Step
from combat.encounters.visibility import log
from combat.rules.conditions.condition import Condition
from combat.rules.core.system import TurnSystem
from combat.rules.core.workings import rolls_in
from combat.rules.registry import SYSTEMS
from tests.encounters.tables import HARDY, Person
from tests.pictures.drawing import quartered
from tests.trust.prying import without_ids, workings

ORDER = ["Mira", "Tam", "Lurker", "Thug"]
OTHER_NUMBERS = {
    "own": {"bonus": 3, "defence": 12, "hit_points": 250, "initiative": 2},
    "jorune": {"skills": {"Sword": 9}},
    "wheel": {"skills": {"Blades": 10, "Clubs": 30}, "health": 950, "armour": "Leather"},
    "stance": {"wound_limit": 50, "stance": 4},
    "chimera": {"skills": {"fight": 4, "shoot": 3}, "wound_limit": 25, "movement": 9},
    "therion": {
        "skills": {"Shortsword": 3, "Dodge": 1},
        "hit_points": 250,
        "armour": "Buff jacket",
    },
}


@pytest.fixture
def lay(sit_down, monkeypatch):
    """Pat's Mira and Quin's Tam, with their foes still to be entered."""

    def by_name(_system, fighters):
        return sorted(fighters, key=lambda fighter: ORDER.index(fighter.name.split()[0]))

    monkeypatch.setattr(TurnSystem, "in_order", by_name)

    def lay(system, mira=(), **entrance):
        table = sit_down(system)
        table.pat, table.quin = table.seat("Pat"), table.seat("Quin")
        table.hero("Mira", table.pat, mira, **entrance)
        table.hero("Tam", table.quin)
        return table

    return lay


class Watcher:
    """All that one person and the shared screen are shown, moment by moment."""

    def __init__(self, table, person=None):
        table.start()
        self.table, self.person = table, person or table.pat
        screen = f"{table.share_screen()}stream/?fight={table.encounter.pk}"
        api = f"/api/campaigns/{table.campaign.pk}"
        self.api = f"{api}/fights/{table.encounter.pk}"
        self.ears = {
            "pushed": self.person.listens(),
            "screen": Person(table).listens(screen),
            "events": self.person.listens(f"{api}/events"),
        }
        assert all(ear.heard for ear in self.ears.values())

    def glimpse(self, *paths):
        seen = {name: ear.news() for name, ear in self.ears.items()}
        seen |= {path: self._body(path) for path in ("", *paths)}
        for name in set(self.table.awaited):
            form = self.table.form(name)
            if odds := self.person.get("odds/", **form, compare=name).json():
                seen[f"odds for {name}"] = str(odds)
        return {name: without_ids(text) for name, text in seen.items()}

    def review(self):
        paths = ["log.md", "recap/", "replay/1/", *(f"fighter/{n}/" for n in (1, 3, 4))]
        everyone = self.table.loaded.record.now.combatants.values()
        unseen = next((one.id for one in everyone if one.out_of_sight), 101)
        more = {
            "one unseen": self._body(f"fighter/{unseen}/").replace(f"/{unseen}/", "/"),
            "workings": "".join(workings(self.person)),
            "api": self.person.sees(f"{self.api}/log"),
        }
        return self.glimpse(*paths) | {name: without_ids(text) for name, text in more.items()}

    def _body(self, path):
        reply = self.person.get(path)
        return f"{reply.status_code} {reply.text}"


def assert_alike(one, other):
    assert one.keys() == other.keys()
    for name in one:
        for mine, twins in zip_longest(one[name].splitlines(), other[name].splitlines()):
            assert mine == twins, name


def outcome(table):
    """What anyone at a real table would have seen of the last step."""
    loaded = table.loaded
    happened = [
        (entry.told.event().tone(), entry.told.event().blow(), [r.faces for r in rolls])
        for entry in entries_of(loaded.step)
        if (rolls := list(rolls_in(entry.workings))) or entry.told.event().blow()
    ]
    fighters = loaded.fight.fighters.values()
    return happened, [(f.appearance(), f.character and f.state) for f in fighters], table.awaited


@pytest.mark.parametrize("system", OTHER_NUMBERS)
def test_a_foes_numbers(lay, system):
    twins = [lay(system), lay(system)]
    twins[0].foe("Thug")
    twins[1].foe("Thug", OTHER_NUMBERS[system])
    one, other = map(Watcher, twins)
    for table in twins if system == "stance" else ():
        table.gm.does("fighter/3/orders/", defend="keep")
    blows = []
    for _ in range(2 if SYSTEMS[system].simultaneous else 6):
        assert_alike(one.glimpse(), other.glimpse())
        for table in twins:
            table.go_on()
        assert outcome(twins[0]) == outcome(twins[1]), "Choose numbers that are closer."
        blows += [(tone, blow[1] == 3) for tone, blow, _ in outcome(twins[0])[0] if blow]
    assert {at_thug for _, at_thug in blows} == {True, False}
    assert any(at_thug and tone != "miss" for tone, at_thug in blows)
    assert_alike(one.review(), other.review())
    for table in twins:
        table.gm.marks("open", "Thug")
    assert one.review()["fighter/3/"] != other.review()["fighter/3/"]


@pytest.mark.parametrize("system", ["wheel", "chimera"])
def test_a_foes_counters_and_what_his_condition_does(lay, system):
    twins = lay(system), lay(system)
    for table, number in zip(twins, [2, 30], strict=True):
        idle = {"to": "Heal" if system == "chimera" else "Check", "by": number}
        conditions.save(table.campaign, Condition(name="Marked", modifiers=[idle]))
        shots = {"name": "Shots", "left": number, "weapon": HARDY[system]["weapon"]}
        table.foe("Thug", {"counters": [shots], "conditions": ["Marked"]})
    one, other = map(Watcher, twins)
    for _ in range(4):
        assert_alike(one.glimpse(), other.glimpse())
        for table in twins:
            table.go_on()
    few, many = (table.fighter("Thug").left("Shots") for table in twins)
    assert 2 - few == 30 - many > 0
    assert_alike(one.review(), other.review())


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_fighter_who_is_there_or_not(lay, system):
    twins = _, ambush = lay(system), lay(system)
    ambush.foe("Lurker", hidden=True, opened=True)
    for table in twins:
        table.foe("Thug")
    one, other = map(Watcher, twins)
    for _ in range(6 if SYSTEMS[system].staged else 4):
        assert_alike(one.glimpse(), other.glimpse())
        if "Lurker" in ambush.awaited:
            ambush.gm.answers("Lurker")
            assert_alike(one.glimpse(), other.glimpse())
        for table in twins:
            table.gm.answers(table.awaited[0])
    assert ambush.round > 1
    assert_alike(one.review(), other.review())


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"joins": 5}, {"cover": "Stranger"}])
def test_numbering_does_not_count_a_namesake_who_is_unseen_or_under_cover(lay, unseen):
    twins = lay("jorune"), lay("jorune")
    for table, name in zip(twins, ["Wolf", "Thug"], strict=True):
        table.foe(name, **unseen)
        table.foe("Thug")
    assert_alike(*(Watcher(table).review() for table in twins))


@pytest.mark.parametrize("cover", ["", "Stranger"])
def test_a_latecomers_number_does_not_count_hidden_namesakes(lay, cover):
    twins = lay("jorune"), lay("jorune")
    thugs = [table.foe("Thug", cover=cover) for table in twins]
    twins[1].enter(thugs[1], cover=cover, hidden=True, count=2)
    one, other = map(Watcher, twins)
    for table, thug in zip(twins, thugs, strict=True):
        table.gm.does("add/", who=thug.pk, count=1, side=1, cover=cover)
        table.gm.marks("open", "Thug 1" if "Thug 1" in table.fighters else "Thug")
    assert_alike(one.review(), other.review())


def test_a_latecomer_leaves_no_gap_for_a_hidden_fighter(lay):
    twins = lay("jorune"), lay("jorune")
    twins[1].foe("Lurker", hidden=True)
    for table in twins:
        table.foe("Thug")
    one, other = map(Watcher, twins)
    for table in twins:
        table.gm.does("add/", who=table.character("Wolf", is_foe=True).pk, count=1, side=1)
    assert_alike(one.review(), other.review())


BADLY_HURT = {
    "wheel": {"lost": 800},
    "therion": {"lost": 150},
    "chimera": {"wounds": [3]},
    "stance": {"wounds": {"torso": 3}},
    "jorune": {"wounds": [{"location": "body", "severity": "major"}]},
}


@pytest.mark.parametrize("system", BADLY_HURT)
def test_a_hurt_players_default_does_not_count_hidden_foes(lay, system):
    remedies = {"carried": ["Healing draught"]} if system == "therion" else {}
    twins = [lay(system, remedies, state=BADLY_HURT[system]) for _ in range(2)]
    twins[1].foe("Lurker", hidden=True, count=6)
    for table in twins:
        table.foe("Thug", count=2)
    assert_alike(*(Watcher(table).glimpse() for table in twins))


def test_an_absent_players_default_knows_no_foes_numbers_then_or_when_he_is_back(lay):
    twins = [lay("jorune", {"skills": {"Sword": 20}}) for _ in range(2)]
    for table, skill in zip(twins, [1, 30], strict=True):
        table.foe("Thug", {"skills": {"Sword": skill}})
        table.pat.switches(away="true")
    one, other = map(Watcher, twins)
    assert twins[0].prompts("Mira")[0].default == twins[1].prompts("Mira")[0].default
    for table in twins:
        table.pat.switches(away="false")
    assert_alike(one.glimpse(), other.glimpse())
    for table in twins:
        table.gm.undoes()
    assert_alike(one.glimpse(), other.glimpse())


@pytest.mark.parametrize("system", [key for key, rules in SYSTEMS.items() if rules.simultaneous])
@pytest.mark.parametrize(("chooser", "viewer"), [("Thug", "pat"), ("Tam", "pat"), ("Tam", "gm")])
def test_a_sealed_choice(lay, system, chooser, viewer):
    twins, watchers = (lay(system), lay(system)), []
    for table, action in zip(twins, ["attack", "flee"], strict=True):
        table.foe("Thug", opened=True)
        watchers.append(Watcher(table, getattr(table, viewer)))
        (table.quin if chooser == "Tam" else table.gm).answers(chooser, action=action)
    one, other = (watcher.glimpse("log.md", "replay/1/", "fighter/2/") for watcher in watchers)
    assert "%" in one["odds for Mira"]
    assert_alike(one, other)
    for table in twins:
        table.go_on(1 + SYSTEMS[system].staged)
    assert [f"{chooser} flees." in table.pat.log() for table in twins] == [False, True]


def test_a_sealed_split_of_points(lay):
    twins, watchers = (lay("wheel"), lay("wheel")), []
    for table, points in zip(twins, [1, 10], strict=True):
        table.foe("Thug", opened=True)
        watchers.append(Watcher(table))
        table.go_on()
        table.gm.does("answer/", **table.form("Thug"), **{"Thug.points.split.blow:1:1": points})
    one, other = (watcher.glimpse() for watcher in watchers)
    assert "%" in one["odds for Mira"]
    assert_alike(one, other)


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_is_pushed_for_what_the_gm_does_in_secret(lay, system):
    table = lay(system)
    table.foe("Thug", {"counters": [{"name": "Coin"}]}, cover="Stranger")
    lurker = table.foe("Lurker", hidden=True)
    table.foe("Lurker of the second wave", joins=None)
    watcher, gm = Watcher(table), table.gm
    before = watcher.review() | dict.fromkeys(watcher.ears, "")
    own = gm.listens()
    for secret in [
        lambda: gm.does("tray/", dice="d20", secret="on"),
        lambda: gm.edits("Thug", "standing", tactic="cautious"),
        lambda: gm.edits("Lurker", "effects", name="Veiled"),
        lambda: gm.does("conditions/lay/", fighters=table.fighter("Lurker").id, lay="Mounted"),
        lambda: gm.post("fighter/3/count/", counter="Coin", way="more"),
        lambda: gm.marks("remove", "Lurker of the second wave"),
        lambda: gm.does("add/", who=lurker.pk, count=1, side=1, hidden="on"),
        lambda: gm.does("vetting/", wanted="true"),
    ]:
        own.news()
        secret()
        assert own.news()
        assert [ear.news() for ear in watcher.ears.values()] == ["", "", ""]
    gm.does(f"{table.home}journal/notes/", text="The stranger is the duke.")
    assert_alike(watcher.review(), before)


def test_the_logs_ids_do_not_count_secret_steps(lay, monkeypatch):
    """The same things are done in sight, at the same times. Between them one GM rolls in secret."""
    clock, pages = Step._meta.get_field("taken"), []
    monkeypatch.setattr(log, "RECENT_LINES", 2)
    for secrets in (0, 3):
        table = lay("jorune")
        table.foe("Thug")
        now = [datetime(2100, 1, 1, tzinfo=UTC)]
        monkeypatch.setitem(vars(clock), "_get_default", lambda now=now: now[0])
        api = Watcher(table).api
        for _ in range(3):
            now[0] += timedelta(seconds=1)
            for _ in range(secrets):
                table.gm.does("tray/", dice="d20", secret="on")
            now[0] += timedelta(seconds=1)
            table.pat.does("tray/", dice="d6")
        latest = table.pat.get(f"{api}/log").json()
        earlier = table.pat.get(f"{api}/log", before=latest["before"]).json()
        assert "Pat rolls" in table.pat.sees("log/", before=latest["before"])
        assert table.pat.sees(f"log/{earlier['lines'][-1]['step']}/0/")
        steps = [line["step"] for line in earlier["lines"] + latest["lines"]]
        pages.append([steps, latest["before"]])
    assert pages[0] == pages[1]
    assert len(set(pages[0][0][-3:])) == 3


def test_a_page_knows_what_is_news_by_the_logs_own_ids(lay):
    table = lay("jorune")
    table.foe("Thug")
    table.start()
    table.pat.does("tray/", dice="d6")
    table.pat.answers("Mira")
    table.quin.does("tray/", dice="d6")
    page = table.pat.sees("")
    *_, before, after = map(int, re.findall(r'data-step="(\d+)"', page))
    assert before < int(re.search(r'data-last-acted="(\d+)"', page)[1]) < after


def sealed_at_the_last_stage(table, odd):
    """Mira seals a choice that is, or is not, an odd one."""
    if SYSTEMS[table.campaign.system].staged:
        table.go_on()
        points = {"Mira.points.split.blow:3:1": 1 if odd else 9}
        table.pat.does("answer/", **table.form("Mira"), **points)
    else:
        table.pat.answers("Mira", action="flee" if odd else "wait")


@pytest.mark.parametrize("system", [key for key, rules in SYSTEMS.items() if rules.simultaneous])
@pytest.mark.parametrize("way", ["reopened", "undone"])
def test_a_choice_that_is_taken_back_is_offered_again_to_its_chooser_alone(lay, system, way):
    gms, hers = [], []
    for odd in (True, False):
        table = lay(system)
        table.foe("Thug")
        watcher = Watcher(table, table.gm)
        sealed_at_the_last_stage(table, odd)
        if way == "undone":
            table.gm.undoes()
        else:
            table.pat.does("reopen/", prompts=table.loaded.record.sealed[0].id)
        prompt = table.prompts("Mira")[0].id
        one = f"{watcher.api}/prompts/{prompt}"
        paths = f"prompt/{prompt}/", one, f"{watcher.api}/prompts", watcher.api
        gms.append({n: without_ids(table.gm.sees(path)) for n, path in enumerate(paths)})
        hers.append(table.pat.get(one).json()["default"])
    assert_alike(*gms)
    assert hers[0] != hers[1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_foes_turn_gives_no_tell_and_a_run_leaves_him_hidden(lay, system):
    twins = _, ambush = lay(system), lay(system)
    ambush.foe("Lurker", hidden=True)
    for table in twins:
        table.foe("Thug")
    one, other = map(Watcher, twins)
    while ambush.round < 2:
        for table in twins:
            table.gm.does("answer/", then=["defaults", "run"])
        assert_alike(one.glimpse(), other.glimpse())
    assert ambush.fighter("Lurker").hidden


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("unseen", [{"hidden": True}, {"joins": 9}, {"joins": None}])
def test_a_fight_with_more_to_come_looks_won(lay, system, unseen):
    twins = _, more = lay(system), lay(system)
    more.foe("Lurker", **unseen)
    for table in twins:
        table.foe("Thug")
    one, other = map(Watcher, twins)
    for table in twins:
        while "Thug" not in table.awaited:
            table.wait()
        if "Lurker" in table.awaited:
            table.gm.answers("Lurker")
        table.gm.answers("Thug", action="yield")
        while table.awaited:
            table.wait()
    assert "Victory: Party" in more.pat.sees()

    assert_alike(one.review(), other.review())
    assert f"{'Reveal' if 'hidden' in unseen else 'Bring in'} Lurker" in more.gm.sees()
    more.gm.marks("reveal" if "hidden" in unseen else "bring_in", "Lurker")
    assert more.awaited
    assert "Victory" not in more.pat.sees()


def test_the_face_behind_a_cover_name(lay):
    twins = [lay("stance"), lay("stance")]
    _, thug = (table.foe("Thug", cover="Shape") for table in twins)
    set_portrait(thug, store_portrait(thug.campaign, quartered()))
    set_emblem(thug, "demon")
    one, other = map(Watcher, twins)
    for table in twins:
        table.go_on(2)
    assert_alike(one.review(), other.review())
    assert thug.face.portrait in twins[1].gm.sees()
