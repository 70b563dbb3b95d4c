"""Dice, checks and harm to several, between fights."""

import pytest

from combat.journal import notes
from combat.rules.registry import SYSTEMS
from tests.encounters.fixtures import serverless_streams, sit_down  # noqa: F401
from tests.forms.browserless import submitted


@pytest.fixture
def camp(sit_down):  # noqa: F811
    def pitch(system):
        table = sit_down(system)
        table.pat, table.journal = table.seat("Pat"), f"{table.home}journal/"
        table.party = [table.character(name).pk for name in ("Mira", "Tam")]
        return table

    return pitch


def check(table, **more):
    test = table.campaign.rules.measures.checks[0]
    fields = {"fighters": table.party, "test": test, "difficulty": 0}
    return table.gm.post(f"{table.journal}check/", **fields | more)


def test_anyone_rolls_and_only_the_gm_in_secret(camp):
    table = camp("wheel")
    table.pat.does(f"{table.journal}dice/", dice="d6", purpose="luck", secret="on")
    table.gm.does(f"{table.journal}dice/", dice="d6", purpose="Zweather", secret="on")
    check(table, purpose="Zambush", secret="on")
    assert "Pat rolls 1d6 for luck" in table.pat.sees(table.journal).replace(" d6", " 1d6")
    for secret in ("Zweather", "Zambush"):
        assert secret in table.gm.sees(table.journal)
        assert secret not in table.pat.sees(table.journal)
    assert table.pat.post(f"{table.journal}check/").status_code == 403
    assert 'value="2q6+"' in table.pat.post(f"{table.journal}dice/", dice="2q6+").text


def test_a_check_takes_what_real_dice_showed(camp):
    """Therion rolls a d100 under the chance."""
    table = camp("therion")
    mira, tam = (f"faces.{pk}" for pk in table.party)
    assert "shows 1 to 100" in check(table, **{mira: "1", tam: "101"}).text
    assert not table.campaign.journal_notes.exists()
    check(table, **{mira: "1", tam: "100"})
    assert table.campaign.journal_notes.get().text.splitlines() == [
        "Mira passes a check of Agility. Dice: 1",
        "Tam fails a check of Agility. Dice: 100",
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_several_make_a_check_and_are_harmed_together(camp, system):
    table = camp(system)
    check(table)
    assert table.pat.sees(table.journal).count("a check of") == 2
    path = table.gm.sees(f"{table.journal}dice/").split('">Harm several')[0].rpartition('"')[2]
    page = table.gm.get(path).text
    form = dict(submitted(page[page.index('<form method="post" class="card') :], {}).lists())
    assert "who" not in form
    through_armour = {"deed.amount": 9} if system == "chimera" else {}
    table.gm.does(path, **form | through_armour, who=table.party)
    characters = table.campaign.characters.filter(pk__in=table.party)
    assert [each.incidents.count() for each in characters] == [1, 1]


def test_rolls_make_way_for_each_other_and_leave_the_notes_their_room(camp, monkeypatch):
    monkeypatch.setattr(notes, "MOST_JOURNAL_NOTES", 2)
    monkeypatch.setattr(notes, "MOST_ROLLS", 2)
    table = camp("wheel")
    kept = table.campaign.journal_notes.order_by("pk")
    table.pat.does(f"{table.journal}dice/", dice="d6")
    notes.rewrite(table.gm.member, kept.get().pk, None, "An omen", shown=None)
    for purpose in ("luck", "fate", "rain"):
        table.pat.does(f"{table.journal}dice/", dice="d6", purpose=purpose)
    notes.write(table.gm.member, "A plot", shown=False)
    table.pat.does(f"{table.journal}dice/", dice="d6", purpose="snow")
    for word, note in zip(("omen", "rain", "plot", "snow"), kept, strict=True):
        assert word in note.text


def test_a_die_that_is_dropped_is_listed_once(camp):
    table = camp("wheel")
    table.pat.does(f"{table.journal}dice/", dice="4d6kh3")
    said, dice = table.campaign.journal_notes.get().text.split(". Dice: ")
    faces = sorted(map(int, dice.split(", ")))
    assert (len(faces), said) == (4, f"Pat rolls 4d6kh3: {sum(faces[1:])}")
