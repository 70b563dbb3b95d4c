"""The GM sees what players change on their own sheets, and can take it back."""

import pytest

from characters.roster.saving import correct_wounds
from tests.api.bots import Bot
from tests.encounters.tables import Table
from tests.forms.browserless import resubmit
from tests.roster.helpers import stored

pytestmark = pytest.mark.django_db


class Seated:
    def __init__(self, system="therion", **sheet):
        self.table = Table(system)
        self.gm, self.pat = self.table.gm, self.table.seat("Pat")
        self.mira = self.table.hero("Mira", self.pat, sheet)
        self.page = f"{self.table.home}characters/{self.mira.pk}/"
        self.gms_bot, self.pats_bot = Bot(self.gm.member), Bot(self.pat.member)

    def moves(self, name, to):
        item = self.table.campaign.items.get(name=name).pk if name else ""
        self.pat.does(self.page + "gear/", item=item, to=to)

    def patches(self, **body):
        self.pats_bot.patch(f"characters/{self.mira.pk}", **body)

    @property
    def edits(self):
        return self.gms_bot.get("party/edits")["items"]

    def takes_back(self, edit):
        self.gm.does(f"{self.table.home}party/edits/{edit['id']}/take-back/")

    @property
    def sheet(self):
        return stored(self.mira).sheet


def test_a_player_cannot_revive_the_dead_but_the_gm_can():
    at = Seated(hit_points=10)
    correct_wounds(at.mira, {"lost": 20})
    reply = resubmit(at.pat.client, at.page + "edit/", {"hit_points": 50})
    assert "Only the GM can" in reply.text
    for sheet in {"hit_points": 50}, {"fortitude": 40}:
        assert at.pats_bot.refusal("PATCH", f"characters/{at.mira.pk}", sheet=sheet) == 422
    assert stored(at.mira).fighter().dead
    resubmit(at.gm.client, at.page + "edit/", {"hit_points": 50})
    assert (stored(at.mira).fighter().dead, at.edits) == (False, [])


def test_nor_by_making_a_mortal_wound_a_small_matter():
    at = Seated("stance")
    correct_wounds(at.mira, {"wounds": {"head": 5}})
    resubmit(at.pat.client, at.page + "edit/", {"locations.0.vital": ""})
    assert stored(at.mira).fighter().dead


def test_many_draughts_are_one_line_and_go_back_with_one_tap():
    at = Seated(carried=["Healing draught"])
    for _ in range(5):
        at.moves("Healing draught", "carry")
    for page in at.page, f"{at.table.home}party/", f"{at.table.home}journal/":
        assert "Took Healing draught ×5" in at.gm.sees(page)
    assert "Took Healing" not in at.pat.sees(at.page)
    (edit,) = at.edits
    at.takes_back(edit)
    at.takes_back(edit)
    assert [item.name for item in at.sheet.carried] == ["Healing draught"]


def test_each_change_is_worded_and_taken_back_apart_from_the_others():
    at = Seated(carried=["Knife"])
    before = at.sheet
    at.patches(name="Myra", sheet={"strength": 9, "skills": {"Shortsword": 8}})
    at.moves("Axe", "weapon")
    at.moves("Knife", "drop")
    at.patches(sheet={"agility": 7, "skills": {"Shortsword": 8, "Dodge": 2}})
    last, knife, axe, first = at.edits
    assert first["changes"] == ["Name: Mira → Myra", "Strength: 3 → 9", "Skills, Shortsword: 3 → 8"]
    assert (axe["by"], axe["changes"]) == ("Pat", ["Took Axe", "Weapon: Shortsword → Axe"])
    assert knife["changes"] == ["Dropped Knife"]
    for edit in first, axe, knife:
        at.takes_back(edit)
    assert stored(at.mira).name == "Mira"
    assert at.sheet == before.changed(agility=7, skills={"Shortsword": 3, "Dodge": 2})
    at.gms_bot.post(f"party/edits/{last['id']}/take-back")
    assert at.sheet == before


def test_a_figure_that_was_changed_again_is_taken_back_latest_first():
    at = Seated()
    at.patches(sheet={"strength": 9})
    at.patches(sheet={"strength": 20})
    second, first = at.edits
    assert at.gms_bot.refusal("POST", f"party/edits/{first['id']}/take-back") == 409
    at.takes_back(second)
    at.takes_back(first)
    assert at.sheet.strength == 3


def test_taking_back_in_the_wrong_order_leaves_him_nothing_new():
    at = Seated()
    at.moves("Knife", "carry")
    at.moves("Knife", "drop")
    dropping, taking = at.edits
    assert at.gms_bot.refusal("POST", f"party/edits/{taking['id']}/take-back") == 409
    at.takes_back(dropping)
    at.takes_back(taking)
    assert at.sheet.carried == ()


def test_taking_back_a_renamed_location_brings_its_wound_and_armour():
    at = Seated("stance", armour={"left_leg": "Heavy"})
    before = at.sheet
    correct_wounds(at.mira, {"wounds": {"left_leg": 2}})
    resubmit(at.pat.client, at.page + "edit/", {"locations.4.name": "Peg"})
    (edit,) = at.edits
    (words,) = edit["changes"]
    assert "Left leg" in words.partition("→")[0]
    assert "Peg" in words.partition("→")[2]
    at.takes_back(edit)
    assert (at.sheet, stored(at.mira).state["wounds"]) == (before, {"left_leg": 2})


@pytest.mark.parametrize("system", ["jorune", "wheel", "stance", "chimera", "therion"])
def test_any_run_of_moves_can_be_taken_back_whole(system):
    at = Seated(system)
    before, items = at.sheet, at.table.campaign.items.filter(stands_for="")
    weapons, armour = list(items.filter(kind="weapon")[:2]), items.filter(kind="armour")[0]
    moves = (weapons[0], "weapon"), (armour, "armour"), (weapons[1], "carry"), (None, "weapon")
    for item, to in (*moves, (weapons[0], "drop"), (None, "armour")):
        at.moves(item and item.name, to)
    assert len(at.edits) == 6
    for edit in at.edits:
        at.takes_back(edit)
    assert at.sheet == before
