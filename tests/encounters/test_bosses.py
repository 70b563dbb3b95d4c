"""What the GM has before him on a boss's turn."""

import re

import pytest

from combat.rules.registry import SYSTEMS
from tests.rules.powers.cast import power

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
