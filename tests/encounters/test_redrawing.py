"""A page is drawn whole as it is loaded. After that it is sent only the pieces that differ."""


def test_the_board_is_markup_in_a_page_just_loaded(skirmish):
    table = skirmish("therion")
    for person in (table.gm, table.pat):
        assert person.get().text.count('<button id="fighter-') == 3


def test_a_players_own_card_is_sent_when_it_changes_and_only_then(skirmish):
    table = skirmish("therion")
    pat, quin = table.pat.listens(), table.quin.listens()
    pat.news(), quin.news()
    table.gm.edits("Mira", "do-damage", damage=3)
    assert 'id="own"' in pat.news()
    assert 'id="own"' not in quin.news()
