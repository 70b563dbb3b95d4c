"""Those out of sight leave no mark on what the players read, or on how a fight came out."""

from combat.encounters.visibility.board import progress
from combat.encounters.visibility.viewer import Viewer


def test_players_are_not_told_of_undoing_or_redoing_a_secret_step(skirmish):
    table = skirmish("therion")
    before = table.pat.log()
    spy = table.character("Spy", is_foe=True)
    table.gm.does("add/", who=spy.pk, count=1, side=1, hidden="on")
    table.gm.undoes()
    assert table.gm.log()[-1].startswith("The GM undoes")
    assert table.pat.log() == before
    table.gm.redoes()
    assert table.gm.log()[-1].startswith("The GM redoes")
    assert table.pat.log() == before


def test_a_fight_ended_in_a_lull_has_the_same_victor_for_everyone(skirmish):
    table = skirmish("therion")
    spy = table.character("Spy", is_foe=True)
    table.gm.does("add/", who=spy.pk, count=1, side=1, hidden="on")
    table.gm.edits("Thug", "do-damage", damage=999)
    assert progress(Viewer(table.loaded, is_gm=True)).winner == ""
    table.gm.does("end/", regardless="true")
    winners = [progress(Viewer(table.loaded, is_gm)).winner for is_gm in (True, False)]
    assert winners == ["Party", "Party"]
