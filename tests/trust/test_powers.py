"""What a foe's powers are, and what is left of them, is his secret."""

import pytest

from combat.rules.registry import SYSTEMS
from tests.rules.powers.cast import power
from tests.trust.prying import without_ids, workings
from tests.trust.test_twins import Watcher, assert_alike, lay  # noqa: F401

HEX = power("Hex", does="lay", condition="Marked", whom="place_foes", range=30)
UNUSED = [
    power("Zlastgasp", when="fall", harm=2, whom="place"),
    power("Zmending", when="round", does="end", whom="self", condition="Zcurse"),
]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_foes_powers_their_uses_and_their_recharge(lay, system):  # noqa: F811
    twins = lay(system), lay(system)
    twins[0].foe("Thug", {"carried": [HEX | {"cost": "uses", "uses": 7}]})
    twins[1].foe("Thug", {"carried": [HEX | {"cost": "recharge", "recharge": 9}, *UNUSED]})
    one, other = map(Watcher, twins)
    while twins[0].round == 1:
        for table in twins:
            table.go_on()
        assert_alike(one.glimpse(), other.glimpse())
    assert "Thug uses Hex." in twins[0].pat.log()
    assert_alike(one.review(), other.review())
    for table in twins:
        table.gm.marks("open", "Thug")
    assert "Hex (6 of 7 left)" in twins[0].pat.sees("fighter/3/")
    assert "Hex (ready in round 10)" in twins[1].pat.sees("fighter/3/")


def test_a_strangers_area_is_no_part_of_the_risk_that_a_player_is_shown(lay):  # noqa: F811
    twins = lay("therion"), lay("therion")
    for table, carried in zip(twins, ([], [power("Breath", whom="place_foes")]), strict=True):
        table.foe("Lurker", opened=True)
        table.foe("Thug", {"carried": carried})
    one, other = (Watcher(table).glimpse() for table in twins)
    assert "%" in one["odds for Mira"]
    assert_alike(one, other)
    for table in twins:
        table.gm.marks("open", "Thug")
    opened = [table.pat.get("odds/", **table.form("Mira")).text for table in twins]
    assert without_ids(opened[0]) != without_ids(opened[1])


def test_under_a_cover_name_a_power_has_no_name(lay):  # noqa: F811
    table = lay("therion")
    breath = power("Zbreath", harm=9, whom="place_foes", lands="resisted", cost="uses")
    mending = power("Zmending", when="round", does="heal", whom="ally")
    table.foe("Lurker", {"carried": [breath, mending, *UNUSED[:1]]}, cover="Stranger")
    table.foe("Thug", state={"lost": 5})
    watcher = Watcher(table)
    while table.round == 1:
        table.wait() if table.awaited[0] in ("Mira", "Tam") else table.go_on()
    seen = "".join([*watcher.review().values(), *workings(table.pat)])
    seen += table.pat.sees(f"{table.home}armoury/")
    assert "Stranger uses a power." in seen
    assert not [name for name in ("zbreath", "zmending", "zlastgasp") if name in seen.lower()]
    assert all(name in "".join(table.gm.log()) for name in ("Zbreath", "Zmending"))
