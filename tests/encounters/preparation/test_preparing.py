"""Preparing an encounter, in every system."""

import pytest
from django.http import Http404

from combat.encounters.fight import directing, starting
from combat.encounters.fight.steps import load_fight
from combat.encounters.models import Status
from combat.encounters.preparation import entering, preparing
from combat.encounters.preparation.readiness import Readiness
from combat.rules.core.errors import Refused
from combat.rules.core.limits import MOST_FIGHTERS, MOST_SIDES
from combat.rules.registry import SYSTEMS

only = pytest.mark.parametrize


@pytest.fixture
def system():
    return "chimera"


def wound(character, **state):
    character.state = state
    character.save()


def groups(encounter):
    return [(e.side, e.count) for e in encounter.entrants.filter(character__is_foe=True)]


def readiness(encounter):
    encounter.refresh_from_db()
    return Readiness.of(encounter, starting.entrants_of(encounter))


def test_a_new_encounter_has_the_living_party_even_those_who_are_down(gm, party, foe):
    wound(party[0], condition="dead")
    wound(party[1], condition="unconscious")
    entrants = preparing.create(gm).entrants.all()
    assert {(e.character, e.side) for e in entrants} == {(hero, 0) for hero in party[1:]}


def test_like_foes_gather_until_a_group_is_given_options(gm, encounter, foe):
    entering.enter(gm, encounter.pk, foe.pk, 1)
    first = entering.enter(gm, encounter.pk, foe.pk, 1)
    assert groups(encounter) == [(1, 2)]
    entering.arrange(gm, encounter.pk, first.pk, {"joins": 3})
    entering.enter(gm, encounter.pk, foe.pk, 1)
    entering.enter(gm, encounter.pk, foe.pk, 0)
    entering.add_group(gm, encounter.pk, first.pk)
    assert groups(encounter) == [(0, 1), (1, 2), (1, 1), (1, 1)]


def test_there_is_only_one_of_a_party_member(gm, encounter, party):
    hero = entering.enter(gm, encounter.pk, party[0].pk, 1)
    assert encounter.entrants.count() == len(party)
    with pytest.raises(Refused, match="only one"):
        entering.set_count(gm, encounter.pk, hero.pk, 2)
    with pytest.raises(Refused, match="only one"):
        entering.add_group(gm, encounter.pk, hero.pk)


def test_an_encounter_is_no_larger_than_a_fight_can_be(gm, encounter, party, foe):
    entering.enter(gm, encounter.pk, foe.pk, 1, MOST_FIGHTERS - len(party))
    with pytest.raises(Refused, match="at most 200 fighters"):
        entering.enter(gm, encounter.pk, foe.pk, 1)
    for _ in range(MOST_SIDES - 2):
        preparing.add_side(gm, encounter.pk)
    with pytest.raises(Refused, match="at most 12 sides"):
        preparing.add_side(gm, encounter.pk)


def test_removing_a_side_keeps_everyone_on_their_own(gm, encounter, foe):
    with pytest.raises(Refused, match="two sides"):
        preparing.remove_side(gm, encounter.pk, 1)
    preparing.add_side(gm, encounter.pk)
    entering.enter(gm, encounter.pk, foe.pk, 2)
    with pytest.raises(Refused, match="fighters first"):
        preparing.remove_side(gm, encounter.pk, 2)
    preparing.remove_side(gm, encounter.pk, 1)
    encounter.refresh_from_db()
    assert (encounter.sides, groups(encounter)) == (["Party", "Side 3"], [(1, 1)])


@only("system", ["jorune"])
def test_only_fields_that_differ_and_name_no_fighter_are_stored(gm, encounter, foe):
    group = entering.enter(gm, encounter.pk, foe.pk, 1)
    state = {"surprised": 2, "cornered": False, "behind": 1, "ranges": [{"foe": 1, "range": 0}]}
    entering.arrange(gm, encounter.pk, group.pk, state=state)
    group.refresh_from_db()
    assert group.state == {"surprised": 2}
    with pytest.raises(Refused, match="less than or equal to 4"):
        entering.arrange(gm, encounter.pk, group.pk, state={"surprised": 5})
    entering.arrange(gm, encounter.pk, group.pk, state={"surprised": 0})
    group.refresh_from_db()
    assert group.state == {}


@only("system", ["wheel"])
def test_a_prepared_state_never_heals_a_later_wound(gm, encounter, party):
    hero = encounter.entrants.get(character=party[0])
    entering.arrange(gm, encounter.pk, hero.pk, state={"lost": 1, "unaware": True})
    wound(party[0], lost=7, unaware=False)
    fighters = starting.prepared_fight(encounter).fighters.values()
    state = next(f.state for f in fighters if f.character == party[0].pk)
    assert (state.lost, state.unaware) == (7, True)


@only("system", SYSTEMS)
def test_the_prepared_fight_is_the_one_that_starts(gm, encounter, foe):
    late = entering.enter(gm, encounter.pk, foe.pk, 1, 2)
    entering.arrange(gm, encounter.pk, late.pk, {"joins": None, "cover": "Shape"})
    entering.enter(gm, encounter.pk, foe.pk, 1)

    def roll_call(fight):
        everyone = fight.fighters.values()
        return [(f.id, f.name, f.cover, f.side, f.presence, f.sheet) for f in everyone]

    foreseen = roll_call(starting.prepared_fight(encounter))
    assert [each[2:5] for each in foreseen[-3:]] == [
        ("", 1, "present"),
        ("Shape 1", 1, "waiting"),
        ("Shape 2", 1, "waiting"),
    ]
    assert roll_call(load_fight(gm, starting.start(gm, encounter.pk).pk).fight) == foreseen


def test_nothing_changes_an_encounter_that_has_started(gm, encounter, foe):
    group = entering.enter(gm, encounter.pk, foe.pk, 1)
    starting.start(gm, encounter.pk)
    for change, *arguments in [
        (preparing.rename, "Other"),
        (preparing.write_notes, "Other"),
        (preparing.add_side,),
        (preparing.rename_side, 0, "Other"),
        (preparing.remove_side, 1),
        (preparing.move, 1),
        (entering.enter, foe.pk, 1),
        (entering.set_count, group.pk, 2),
        (entering.step_count, group.pk, 1),
        (entering.add_group, group.pk),
        (entering.arrange, group.pk, {"hidden": True}),
        (entering.take_out, group.pk),
    ]:
        with pytest.raises(preparing.AlreadyStarted):
            change(gm, encounter.pk, *arguments)
    with pytest.raises(Refused, match="End the fight"):
        preparing.archive(gm, encounter.pk)


def test_another_campaigns_encounters_and_foes_are_out_of_reach(gm, outsider, encounter, foe):
    with pytest.raises(Http404):
        preparing.rename(outsider, encounter.pk, "Mine")
    own = preparing.create(outsider)
    with pytest.raises(Refused, match="no longer"):
        entering.enter(outsider, own.pk, foe.pk, 1)
    with pytest.raises(Refused, match="taken out"):
        entering.arrange(outsider, own.pk, encounter.entrants.first().pk, {"hidden": True})


def test_a_past_fight_is_copied_as_it_was_prepared_less_the_dead(gm, encounter, party, foe):
    group = entering.enter(gm, encounter.pk, foe.pk, 1, 3)
    entering.arrange(gm, encounter.pk, group.pk, {"cover": "Shape"}, {"wounds": [2]})
    starting.start(gm, encounter.pk)
    directing.end(gm, encounter.pk)
    wound(party[0], condition="dead")

    again = preparing.copy(gm, encounter.pk)

    assert (again.name, again.status) == ("The ford (again)", Status.PREPARED)
    assert {e.character for e in again.entrants.filter(side=0)} == set(party[1:])
    copied = again.entrants.get(side=1)
    assert (copied.count, copied.cover, copied.state) == (3, "Shape", {"wounds": [2]})
    assert encounter.entrants.count() == len(party) + 1


def test_the_gm_orders_and_archives_encounters(gm, campaign):
    a, b, c = (preparing.create(gm, name) for name in "ABC")
    preparing.move(gm, c.pk, -1)
    preparing.move(gm, a.pk, -1)
    preparing.move(gm, b.pk, 1)
    assert list(preparing.upcoming(campaign)) == [a, c, b]
    preparing.archive(gm, a.pk)
    assert (list(preparing.upcoming(campaign)), list(preparing.archived(campaign))) == ([c, b], [a])
    preparing.archive(gm, a.pk, archived=False)
    assert list(preparing.upcoming(campaign)) == [c, b, a]


def test_readiness_names_what_is_missing_and_who_has_fallen(gm, encounter, party, foe):
    assert "“Foes”" in readiness(encounter).missing
    entering.enter(gm, encounter.pk, foe.pk, 1)
    assert readiness(encounter) == Readiness("", {}, [])
    wound(party[0], condition="dead")
    wound(party[1], condition="unconscious")
    assert readiness(encounter).warnings == [f"{party[0]} is dead.", f"{party[1]} is down."]


def test_readiness_names_the_fight_that_holds_the_party(gm, encounter, party, foe):
    other = entering.quick_fight(gm, foe, 1)
    assert sorted(readiness(encounter).held[other.pk]) == sorted(hero.name for hero in party)


def test_foes_who_all_wait_to_be_called_make_no_fight(gm, encounter, foe):
    group = entering.enter(gm, encounter.pk, foe.pk, 1)
    entering.arrange(gm, encounter.pk, group.pk, {"joins": None})
    assert "over at once" in readiness(encounter).warnings[0]
    entering.arrange(gm, encounter.pk, group.pk, {"joins": 2})
    assert readiness(encounter).warnings == []


def test_readiness_warns_of_a_stalemate(gm, encounter, foe, monkeypatch):
    entering.enter(gm, encounter.pk, foe.pk, 1)
    monkeypatch.setattr(type(gm.campaign.rules), "can_hurt", lambda *_: False)
    assert "Neither side can hurt the other" in readiness(encounter).warnings[0]
