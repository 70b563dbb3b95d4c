"""What a fight stores and sends grows with its fighters, and not with their square."""

import pytest

from combat.encounters.fight.storage import pack_record, unpacked
from combat.rules.registry import SYSTEMS

SIMULTANEOUS = [key for key, rules in SYSTEMS.items() if rules.simultaneous]


@pytest.fixture
def battle(sit_down):
    def begin(system, each_side):
        table = sit_down(system)
        table.pat = table.seat("Pat")
        table.hero("Mira", table.pat)
        table.foe("Guard", count=each_side - 1, side=0)
        table.foe("Thug", count=each_side)
        table.start()
        table.api = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
        return table

    return begin


def targets_of(prompt):
    (control,) = [control for control in prompt["controls"] if control["name"] == "target"]
    return [option["value"] for option in control["options"]]


@pytest.mark.parametrize("system", SIMULTANEOUS)
def test_ten_times_the_fighters_take_at_most_twelve_times_the_bytes(battle, system):
    def sizes(table):
        replies = [table.gm.get(path).content for path in ("", table.api, f"{table.api}/prompts")]
        return [len(each) for each in (unpacked("record", table.loaded.step.record), *replies)]

    for small, large in zip(sizes(battle(system, 10)), sizes(battle(system, 100)), strict=True):
        assert large <= 12 * small


@pytest.mark.parametrize("system", SIMULTANEOUS)
def test_an_abridged_prompt_can_be_read_whole_and_takes_any_target(battle, system):
    table = battle(system, 40)
    prompts = table.gm.get(table.api).json()["desk"]["prompts"]
    first, last = prompts[0], prompts[-1]
    assert (len(prompts), first["abridged"], last["abridged"]) == (79, False, True)
    assert (len(targets_of(first)), targets_of(last)) == (40, [last["default"]["target"]])
    address = f"{table.api}/prompts/{last['id']}"
    assert targets_of(table.gm.get(address).json()) == list(range(1, 41))
    assert table.pat.get(address).status_code == 404

    answers = {prompt["id"]: prompt["default"] for prompt in prompts} | {last["id"]: {"target": 7}}
    reply = table.gm.client.post(f"{table.api}/answers", {"answers": answers}, "application/json")
    assert reply.json()["desk"]["sealed"][-1]["default"]["target"] == 7


def test_storing_a_large_record_leaves_it_whole(battle):
    record = battle("wheel", 20).loaded.record
    pack_record(record)
    for prompt in record.prompts:
        (targets,) = [control.options for control in prompt.controls if control.name == "target"]
        foes = range(21, 41) if prompt.who <= 20 else range(1, 21)
        assert [option.value for option in targets] == list(foes)
