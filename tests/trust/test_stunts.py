"""A secret check, and a hidden foe, leave no trace in what a player can try or read."""

import pytest

from tests.encounters.test_checks import ask
from tests.trust.test_twins import Watcher, assert_alike, lay  # noqa: F401


@pytest.mark.parametrize("system", ["jorune", "therion"])
def test_secret_checks_and_whom_he_can_try_things_on(lay, system):  # noqa: F811
    twins = lay(system), lay(system)
    for table in twins:
        table.foe("Thug")
    twins[1].foe("Lurker", hidden=True)
    one, other = map(Watcher, twins)
    for table, name in zip(twins, ("Thug", "Lurker"), strict=True):
        terms = {"secret": "on"} if name == "Thug" else {"real_dice": "on"}
        assert ask(table, name, purpose=f"Z{name}", **terms).status_code == 204
    assert_alike(one.glimpse(), other.glimpse())
