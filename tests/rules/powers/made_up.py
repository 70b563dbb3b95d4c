"""Powers made up at random, in any system's terms."""

from contextlib import suppress

from pydantic import ValidationError

from combat.rules.powers.power import COSTS, DOINGS, LANDINGS, TIMINGS, WHOM


def random_power(system, chance, name):
    measures, conditions = system.measures, [condition.name for condition in system.conditions]
    while True:
        with suppress(ValidationError):
            return system.items["power"](
                name=name,
                when=chance.choice(["action", *TIMINGS]),
                does=chance.choice(["harm", "harm", "heal", *DOINGS]),
                whom=chance.choice([*WHOM]),
                range=chance.choice([0, 10, 60]),
                harm=chance.randint(1, min(measures.harm.highest, 12)),
                meets=chance.choice([*measures.meets]),
                heal=chance.randint(1, min(measures.heal.highest, 5)),
                condition=chance.choice(["", chance.choice([*conditions, "Marked"])]),
                rounds=chance.choice([None, 1, 2]),
                lands=chance.choice([*LANDINGS]),
                check=chance.choice(measures.checks),
                difficulty=chance.randint(-2, 2),
                cost=chance.choice([*COSTS]),
                uses=chance.randint(1, 3),
                counter="Mana",
            ).model_dump(mode="json")


def empowered(system, chance, sheet):
    """The sheet, with one to three powers more."""
    powers = [random_power(system, chance, f"Power {n}") for n in range(chance.randint(1, 3))]
    counters = [*sheet.get("counters", ()), {"name": "Mana", "most": 2}]
    return {**sheet, "carried": [*sheet.get("carried", ()), *powers], "counters": counters}
