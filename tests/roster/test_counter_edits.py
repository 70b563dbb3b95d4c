"""What a player does to his counters is worded, and taken back by as much."""

import pytest

from tests.roster.helpers import stored
from tests.roster.test_edits import Seated

pytestmark = pytest.mark.django_db

PURSE = [{"name": "Arrows", "most": 20}, {"name": "Coin", "left": 5}]


def count(at, who, name, by):
    who.does(at.page + "count/", counter=name, by=abs(by), way="less" if by < 0 else "more")


def counts(at):
    return {each.name: each.count for each in stored(at.mira).fighter().counters()}


def test_taps_on_one_counter_are_one_change_and_go_back_apart_from_the_rest():
    at = Seated("stance", counters=PURSE)
    for name, by in ("Arrows", -1), ("Arrows", -1), ("Arrows", -1), ("Coin", 100):
        count(at, at.pat, name, by)
    count(at, at.gm, "Arrows", -10)
    coin, arrows = at.edits
    assert (arrows["changes"], coin["changes"]) == (["Arrows: 20 → 17"], ["Coin: 5 → 105"])
    at.takes_back(arrows)
    assert counts(at) == {"Arrows": 10, "Coin": 105}


def test_coin_that_he_gave_himself_and_spent_goes_back_in_order():
    at = Seated("stance", counters=PURSE)
    count(at, at.pat, "Coin", 100)
    count(at, at.pat, "Coin", -50)
    spent, gained = at.edits
    assert at.gms_bot.refusal("POST", f"party/edits/{gained['id']}/take-back") == 409
    at.takes_back(spent)
    at.takes_back(gained)
    assert counts(at)["Coin"] == 5


def test_a_counter_that_is_added_dropped_or_widened():
    at = Seated("stance", counters=PURSE)
    at.patches(sheet={"counters": [{"name": "Arrows", "most": 30}, {"name": "Luck", "left": 3}]})
    (edit,) = at.edits
    assert edit["changes"] == [
        "Arrows: 20 → 30",
        "Arrows, At most: 20 → 30",
        "Stopped counting Coin, at 5",
        "Began to count Luck, at 3",
    ]
    at.takes_back(edit)
    assert (counts(at), at.sheet.counters[0].most) == ({"Arrows": 20, "Coin": 5}, 20)


def test_a_rest_that_only_refills_a_counter_is_in_the_journal():
    at = Seated(counters=[{"name": "Luck", "most": 3, "left": 1, "returns": "rest"}])
    for _ in range(2):
        at.gms_bot.post("party/deeds", deed="rest", characters=[at.mira.pk])
    (rest,) = at.pats_bot.get("journal")["entries"]
    assert "luck" in " ".join(rest["party"][0]["lines"]).lower()
