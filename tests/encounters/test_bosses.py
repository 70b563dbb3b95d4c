"""What the GM has before him on a boss's turn."""

import re

import pytest

from combat.rules.registry import SYSTEMS
from tests.rules.powers.cast import power
from tests.rules.therion.cast import MIRA, THUG, live, wait

HEX = power("Hex", does="lay", condition="Marked", whom="place_foes", range=30, cost="uses", uses=7)


def acting_card(page):
    return "".join(re.findall(r'<article id="acting-.*?</article>', page, re.DOTALL))


@pytest.mark.parametrize("system", SYSTEMS)
def test_his_powers_and_notes_are_before_the_gm_alone(sit_down, system):
    table = sit_down(system)
    pat = table.seat("Pat")
    table.hero("Mira", pat, out_of_melee=True)
    table.foe("Thug")
    table.foe("Chief", {"boss": True, "carried": [HEX]})
    table.campaign.characters.filter(name="Chief").update(notes="Bargains when cornered")
    table.start()
    while "Chief" not in table.awaited:
        table.gm.answers(table.awaited[0], then="run")

    card = acting_card(table.gm.sees())
    assert "<h2>Chief</h2>" in card
    assert "Hex (7 of 7 left): " in card
    notes = re.search(r'hx-get="[^"]*(fighter/\d+/notes/)"', card)[1]
    assert table.gm.get(notes).text == "Bargains when cornered"
    assert pat.get(notes).status_code == 403
    assert "7 of 7" not in pat.sees()


def test_only_this_turn_for_a_boss_does_not_take_up_the_run_that_stopped_at_him():
    referee = live({"Thug": THUG, "Chief": THUG | {"boss": True}, "Last": THUG}, {"Mira": MIRA})
    referee.answer({referee.record.prompts[0].id: {"action": "wait"}}, run=True)
    assert wait(referee, 2) == ["Chief", "Last"]
