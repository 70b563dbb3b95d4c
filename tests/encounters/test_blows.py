"""Who struck whom, where and how hard, as each viewer is told it."""

import re

import pytest

from combat.encounters.visibility import log
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.display import Harm
from combat.rules.core.verbs import verb_for
from combat.rules.registry import SYSTEMS


def blows(table, *, is_gm=False):
    return [line for line in log.recent(Viewer(table.loaded, is_gm)).lines if line.blow]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_blow_agrees_with_its_line(skirmish, system):
    table = skirmish(system)
    table.go_on(4 if SYSTEMS[system].simultaneous else 8)
    fighters = table.loaded.fight.fighters
    assert {line.tone for line in blows(table)} - {"miss"}
    for line in blows(table):
        blow = line.blow
        assert fighters[blow.defender].name in line.text
        assert fighters[blow.attacker].name in line.text
        assert (blow.words == "A miss") == (line.tone == "miss")
        assert bool(blow.force) == (line.tone in ("wound", "fall"))
        parts = {part.key: part.label for part in fighters[blow.defender].appearance().body}
        if parts and line.tone != "miss":
            assert parts[blow.part].lower() in line.text
            assert blow.words.endswith(f"to the {parts[blow.part].lower()}")


def test_a_blow_gives_no_part_of_a_body_that_is_under_a_cover_name(skirmish):
    table = skirmish("stance", cover="Stranger")
    table.go_on(6)
    for is_gm in (True, False):
        at_him = [line.blow for line in blows(table, is_gm=is_gm) if line.blow.defender == 3]
        assert {(bool(blow.part), "to the" in blow.words) for blow in at_him} == {(is_gm, is_gm)}


def test_a_foe_who_hides_again_is_neither_on_him_nor_named_by_his_blows(skirmish):
    table = skirmish("therion")
    table.wait(2)
    table.gm.answers("Thug", target="Mira")

    def on(person):
        return re.findall(r'data-foes="([^"]*)"', person.sees())

    assert (on(table.pat), on(table.quin)) == (["3"], [""])
    assert [line.blow.attacker for line in blows(table)] == [3]
    table.gm.edits("Thug", "standing", hidden=True)
    assert on(table.pat) == [""]
    assert [line.blow.attacker for line in blows(table)] == [0]


@pytest.mark.parametrize(
    ("weapon", "force", "fells", "verb"),
    [
        ("Sabre", Harm.LIGHT, False, "nicks"),
        ("Sabre", Harm.GRAVE, True, "cuts down"),
        ("Heavy crossbow", Harm.SERIOUS, False, "shoots"),
        ("Claws", Harm.GRAVE, False, "mauls"),
        ("Thorn whip", Harm.SERIOUS, False, "wounds"),
        ("Mace", Harm.NONE, False, "hits"),
    ],
)
def test_a_verb_goes_by_weapon_and_force(weapon, force, fells, verb):
    assert verb_for(weapon, force, fells=fells) == verb
