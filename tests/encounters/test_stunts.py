"""Something else in a player's own words, and the stunts that are ready-made."""

import pytest

from combat.lab.prompt_odds import outlooks
from combat.rules.registry import SYSTEMS

WORDS = "I kick the <b>brazier</b> over"


@pytest.fixture(params=SYSTEMS)
def table(request, sit_down):
    """Mira is asked what she does."""
    table = sit_down(request.param)
    table.pat, table.quin = table.seat("Pat"), table.seat("Quin")
    table.hero("Mira", table.pat)
    table.foe("Thug", opened=True)
    table.start()
    until_she_is_asked(table)
    return table


def until_she_is_asked(table):
    while not table.prompts("Mira"):
        table.wait()


def she_answers(table, **fields):
    form = table.form("Mira") | {f"Mira.{name}": value for name, value in fields.items()}
    return table.pat.post("answer/", **form)


def others_wait(table):
    if table.loaded.record.sealed:
        table.gm.answers("Thug", action="wait")


def test_her_words_wait_for_the_gm(table):
    tried = {"action.pick": "other", "whom.pick": table.fighter("Thug").id}
    assert "at most 140" in she_answers(table, **tried, **{"words.words": "x" * 141}).text
    assert she_answers(table, **tried, **{"words.words": WORDS}).status_code == 204
    if table.loaded.record.sealed:
        assert "brazier" not in table.gm.sees() + table.quin.sees()
    others_wait(table)
    assert table.quin.log()[-1] == f"Mira tries something on Thug: “{WORDS}”"
    assert "<b>brazier" not in table.gm.get().text + table.quin.get().text
    assert "Ask for a roll" in table.gm.sees()
    (ruling,) = table.loaded.record.prompts
    assert she_answers(table).status_code == 409
    table.gm.does("conditions/lay/", fighters=table.fighter("Thug").id, lay="Exhausted")
    assert table.loaded.record.prompts == [ruling]
    table.gm.does("answer/", **table.form("Mira"), **{"Mira.outcome.words": "Coals fly."})
    assert "Coals fly." in table.quin.log()
    assert table.fighter("Thug").is_under("Exhausted")
    until_she_is_asked(table)
    default = table.prompts("Mira")[0].default
    assert (default["action"], default.get("words", "")) == ("attack", "")
    while "Coals fly." in table.quin.log():
        table.gm.undoes()
    assert "Ask for a roll" in table.gm.sees()


def test_with_no_words_play_goes_on(table):
    table.pat.answers("Mira", action="other")
    others_wait(table)
    assert "Mira does something else, which the GM judges." in table.pat.log()
    assert not any(prompt.for_gm for prompt in table.loaded.record.prompts)


@pytest.mark.parametrize(
    ("stunt", "line"), [("Grapple", "Thug with Grapple."), ("Trip", "Mira tries to trip Thug.")]
)
def test_a_stunt_is_played_and_has_odds(table, stunt, line):
    (prompt,) = table.prompts("Mira")
    draft = {prompt.id: {"action": f"power:{stunt}"}}
    (odds,) = outlooks(table.loaded, table.pat.member, draft)[prompt.id].chosen.dealt
    assert (odds.foe, odds.deed) == ("Thug", stunt)
    assert 0 < odds.hit < 1
    table.pat.answers("Mira", action=f"power:{stunt}")
    others_wait(table)
    assert any(line in told for told in table.pat.log())


def test_she_can_try_to_break_free(table):
    table.gm.does("conditions/lay/", fighters=table.fighter("Mira").id, lay="Held")
    (prompt,) = table.prompts("Mira")
    draft = {prompt.id: {"action": "power:Break free"}}
    prospect = outlooks(table.loaded, table.pat.member, draft)[prompt.id].chosen
    assert [blow.deed for blow in prospect.dealt + prospect.taken if blow.deed] == ["Break free"]
    table.pat.answers("Mira", action="power:Break free")
    others_wait(table)
    log = table.pat.log()
    after = log[log.index("Mira tries to break free.") + 1]
    assert after in ("Mira is no longer held.", "Mira is still held.")
