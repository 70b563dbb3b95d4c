"""Who is in a new encounter, and by what name."""

import pytest

from combat.encounters.fight import starting
from combat.encounters.models import Encounter
from combat.encounters.preparation import entering, preparing


@pytest.fixture
def system():
    return "chimera"


@pytest.fixture
def invalid(party):
    """His wounds have taken all of his Movement."""
    party[0].state = {"wounds": [6, 6, 6]}
    party[0].save()
    return party[0]


def heroes(encounter):
    return {entrant.character for entrant in encounter.entrants.filter(side=0)}


def test_the_bedridden_are_left_out_unless_the_gm_puts_them_in(gm, gm_client, party, invalid):
    encounter = preparing.create(gm)
    page = f"/c/{gm.campaign_id}/encounters/{encounter.pk}/"
    assert heroes(encounter) == set(party) - {invalid}
    assert f"Add {invalid.name}, who is bedridden" in gm_client.get(page).text
    gm_client.post(f"{page}enter/{invalid.pk}/", {"side": 0})
    assert heroes(encounter) == set(party)
    assert invalid not in heroes(preparing.copy(gm, encounter.pk))


def test_a_quick_fight_says_who_stays_in_bed(gm, gm_client, invalid, foe):
    chosen = {"foe": foe.pk, "count": 1}
    page = gm_client.post(f"/c/{gm.campaign_id}/quick-fight/", chosen, follow=True).text
    assert f"{invalid.name} is bedridden, and is left out." in page
    assert invalid not in heroes(Encounter.objects.get())


def test_no_cover_gives_two_fighters_one_name(gm, encounter, party, foe):
    entering.enter(gm, encounter.pk, foe.pk, 1, 2)
    for cover, count in ((foe.name, 2), (party[0].name, 1)):
        group = entering.enter(gm, encounter.pk, foe.pk, 1, count, apart=True)
        entering.arrange(gm, encounter.pk, group.pk, {"cover": cover})
    combatants = starting.combatants_for(starting.entrants_of(encounter), {})
    assert len({each.cover or each.name for each in combatants}) == len(party) + 5
    assert len({each.name for each in combatants}) == len(party) + 5


def test_home_does_not_tell_that_one_of_the_party_hides_among_the_foes(
    gm, player_client, encounter, party, foe
):
    entering.enter(gm, encounter.pk, foe.pk, 1)
    traitor = encounter.entrants.get(character=party[0])
    entering.arrange(gm, encounter.pk, traitor.pk, {"side": 1, "hidden": True})

    def his_card():
        page = player_client.get(f"/c/{gm.campaign_id}/").text
        return page.split(f"{party[0].name}</h3>")[1].split("</a>")[0]

    before = his_card()
    starting.start(gm, encounter.pk)
    assert his_card() == before
