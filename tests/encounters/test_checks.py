"""Checks that the GM asks for, and what he narrates."""

import pytest

from combat.rules.registry import SYSTEMS


def ask(table, *names, **terms):
    ids = [table.fighter(name).id for name in names]
    test = table.campaign.rules.measures.checks[0]
    path = f"check/?fighters={'+'.join(map(str, ids))}"
    return table.gm.post(path, **{"fighters": ids, "test": test, "difficulty": 0} | terms)


def checks_in(person):
    return [line for line in person.log() if "a check of" in line]


def throw_of(table, name):
    (prompt,) = [prompt for prompt in table.prompts(name) if prompt.is_check]
    return prompt


def throw(person, prompt, faces):
    return person.post("answer/", slots="s", s=prompt.id, **{"s.faces.faces": faces})


@pytest.mark.parametrize("system", SYSTEMS)
def test_everyone_makes_a_check_and_play_stays_where_it_was(skirmish, system):
    table = skirmish(system)
    table.pat.switches(real_dice="true")
    before = [prompt.id for prompt in table.loaded.record.prompts]
    assert ask(table, "Mira", "Tam", "Thug", purpose="the <ledge>").status_code == 204
    assert [line.split()[0] for line in checks_in(table.quin)] == ["Tam", "Thug"]
    assert "the &lt;ledge&gt;" in table.pat.get().text
    assert throw_of(table, "Mira").id in table.pat.sees()
    assert throw(table.quin, throw_of(table, "Mira"), []).status_code == 409
    while table.loaded.record.checks:
        assert throw(table.pat, throw_of(table, "Mira"), []).status_code == 204
    assert checks_in(table.quin)[-1].startswith("Mira")
    assert [prompt.id for prompt in table.loaded.record.prompts] == before
    table.gm.undoes()
    assert len(checks_in(table.quin)) == 2
    assert throw_of(table, "Mira")


def test_the_gm_types_what_the_dice_showed(skirmish):
    """Therion rolls a d100 under the chance."""
    table = skirmish("therion")
    ask(table, "Mira", "Tam", real_dice="on", difficulty=1)
    assert "Mira has yet to throw" in ask(table, "Mira").text
    assert throw(table.gm, throw_of(table, "Mira"), [101]).status_code == 422
    throw(table.gm, throw_of(table, "Mira"), [1])
    table.wait()
    throw(table.gm, throw_of(table, "Tam"), [100])
    assert checks_in(table.pat) == [
        "Mira passes a check of Agility (hard).",
        "Tam fails a check of Agility (hard).",
    ]


def test_a_secret_check_and_a_hidden_foes_send_players_nothing(sit_down):
    table = sit_down("therion")
    pat = table.seat("Pat", real_dice=True)
    table.hero("Mira", pat)
    table.foe("Thug")
    table.foe("Lurker", hidden=True)
    table.start()
    ear = pat.listens()
    ear.news()
    ask(table, "Mira", secret="on")
    ask(table, "Lurker", real_dice="on")
    assert len(checks_in(table.gm)) == 2
    table.gm.undoes(2)
    assert not ear.news()
    assert not checks_in(pat)


def test_narration_is_the_gms_alone_and_can_be_undone(skirmish):
    table = skirmish("wheel")
    assert table.pat.post("narrate/", text="I win.").status_code == 403
    refused = table.gm.post("narrate/", text="x" * 501)
    assert (refused.status_code, "x" * 501 in refused.text) == (422, True)
    table.gm.does("narrate/", text="The <b>roof</b> groans.")
    assert "The &lt;b&gt;roof&lt;/b&gt; groans." in table.pat.get("log/").text
    table.gm.undoes()
    assert "roof" not in table.pat.sees()
