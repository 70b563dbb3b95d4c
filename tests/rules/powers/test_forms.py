import pytest
from pydantic import ValidationError

from combat.rules.systems.therion.items import CATALOGUE
from combat.rules.systems.therion.magic import Power
from tests.rules.powers.cast import BREATH, BURST, REGENERATION, ROAR, SLOW_TO_DIE, TAIL, VENOM


@pytest.mark.parametrize(
    ("power", "sentence"),
    [
        (
            BREATH,
            "Deals 5 damage to every foe in one place within 20 paces. Recharges in 3 rounds.",
        ),
        (REGENERATION, "Each round, heals 3 hit points."),
        (
            ROAR,
            "Each round, lays Frightened on every foe close by, unless resisted with Psyche. "
            "Once a fight.",
        ),
        (TAIL, "After each attack, deals 4 damage to a foe, if it hits."),
        (VENOM, "On a hit that wounds, deals 2 damage (no armour helps) to the victim."),
        (SLOW_TO_DIE, "On falling, heals 1 hit point. Twice a fight."),
        (BURST, "On falling, deals 20 damage to everyone else close by."),
        ({"name": "Horn", "does": "wave"}, "Calls in the next wave."),
    ],
)
def test_a_power_says_what_it_does(power, sentence):
    assert Power(**power).sentence == sentence


def test_a_spell_says_what_it_does():
    blast, rust = (CATALOGUE.find(name).item.as_power for name in ("Basic Blast", "Rust"))
    assert blast.sentence == (
        "Deals 4 damage (less Mystic Armour) to a foe within 60 paces. Costs 2 Mana."
    )
    assert rust.sentence.startswith("Lays −2 Armour on a foe within 60 paces for 3 rounds.")


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"whom": "ally"}, "whom"),
        ({"does": "heal"}, "whom"),
        ({"does": "lay"}, "condition"),
        ({"when": "further", "does": "heal", "whom": "self"}, "does"),
        ({"when": "hit", "lands": "attack"}, "lands"),
        ({"when": "fall", "does": "heal", "whom": "self"}, "cost"),
        ({"when": "fall", "does": "heal", "whom": "allies", "cost": "recharge"}, "cost"),
        ({"cost": "counter"}, "counter"),
        ({"harm": 0}, "harm"),
        ({"lands": "resisted", "check": "Charm"}, "check"),
    ],
)
def test_one_that_makes_no_sense_is_refused_at_its_field(fields, at_fault):
    with pytest.raises(ValidationError) as refusal:
        Power(name="Odd", **fields)
    assert [error["loc"] for error in refusal.value.errors()] == [(at_fault,)]
