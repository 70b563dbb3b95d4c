"""What the GM is told when the players see a victory that is not one."""


def test_he_is_told_of_a_lull_in_which_someone_bleeds(sit_down):
    table = sit_down("therion")
    table.hero("Mira")
    table.hero("Tam")
    table.foe("Thug")
    table.foe("Chief", hidden=True)
    table.start()
    table.gm.edits("Tam", "do-damage", damage=200)
    assert "looks over" not in table.gm.sees()
    table.gm.marks("remove", "Thug")
    desk = table.gm.sees().partition('id="desk"')[2]
    for words in (
        "To the players it looks over",
        "Tam is bleeding",
        "end the fight",
        "Reveal Chief",
    ):
        assert words in desk
