"""The recap, the replay and the transcript."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markdown_it import MarkdownIt

from combat.encounters.fight import directing, playing, steps
from combat.encounters.recap.replay import replay
from combat.encounters.recap.summary import recap
from combat.encounters.recap.transcript import plain, transcript
from combat.encounters.visibility import board, log
from combat.encounters.visibility.viewer import Viewer
from combat.rules.registry import SYSTEMS
from tests.encounters.recap.fights import Fought, seed_dice

ONE_SYSTEM = pytest.mark.parametrize("campaign", ["therion"], indirect=True)
WITH_THREE_KINDS_OF_FOE = pytest.mark.parametrize(
    "campaign",
    [key for key, rules in SYSTEMS.items() if len(rules.samples.bestiary) >= 3],
    indirect=True,
)


def names(sides):
    return [token.name for side in sides for token in side.fighters]


def all_pages(client, at, fight):
    rounds = [at("replay", fight, n) for n in range(fight.loaded.fight.round + 1)]
    replies = [client.get(path) for path in (at("recap", fight), at("markdown", fight), *rounds)]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.text for reply in replies)


def test_the_figures_and_the_chart_agree_with_the_fight(gm, party, foes):
    loaded = Fought(gm, party, foes(4)).play().end().loaded
    summary = recap(Viewer(loaded, is_gm=True))
    counts = summary.blow_counts.values()
    assert sum(t.dealt for t in counts) == sum(t.taken for t in counts) > 0
    assert all(t.struck >= t.landed >= t.dealt >= t.felled for t in counts)
    down = [f.id for f in loaded.fight.fighters.values() if f.down]
    assert down
    assert all(1 <= summary.blow_counts[f].fell <= loaded.fight.round for f in down)
    for course in summary.courses:
        assert len(course.strength) == loaded.fight.round + 1
        assert course.strength[0] == (len(party), 4)[course.side]
        assert course.standing[-1] == loaded.fight.standing[course.side]


def test_the_rounds_of_a_replay_add_up_to_the_log(gm, party, foes):
    viewer = Viewer(Fought(gm, party, foes(4)).play().end().loaded, is_gm=True)
    rounds = [replay(viewer, n) for n in range(viewer.loaded.fight.round + 1)]
    taken = viewer.loaded.encounter.steps.order_by("number")
    whole = [line for step in taken for line in log.lines_of(viewer, step) if line.round]
    assert [line for one in rounds for line in one.lines] == whole
    assert {t.condition for side in rounds[0].sides for t in side.fighters} == {"fit"}
    assert [t.state for s in rounds[-1].sides for t in s.fighters] == [
        t.state for s in board.sides(viewer) for t in s.fighters
    ]
    assert all(plain(line.text) in transcript(viewer) for line in whole)


@ONE_SYSTEM
def test_a_rounds_board_has_none_of_the_next_rounds_wounds_though_one_step_ran_on(gm, party, foes):
    fight = Fought(gm, party[1:], foes(3))
    while not fight.loaded.fight.decided:
        playing.answer(gm, fight.pk, {}, run=True, defaults=True)
    viewer = Viewer(fight.loaded, is_gm=True)
    wounded = set()
    assert viewer.loaded.fight.round > 2
    for n in range(viewer.loaded.fight.round + 1):
        shown = replay(viewer, n)
        wounded |= {
            m[1] for one in shown.lines if (m := re.search(r"([A-Z]\w+(?: \d)?) for \d", one.text))
        }
        hurt = {t.name for side in shown.sides for t in side.fighters if t.condition != "fit"}
        assert hurt <= wounded
    assert hurt


def test_undone_steps_are_left_out_until_they_are_redone(gm, party, foes):
    fight = Fought(gm, party, foes(6)).play(1)

    def account():
        viewer = Viewer(fight.loaded, is_gm=True)
        return recap(viewer), transcript(viewer), replay(viewer, viewer.loaded.fight.round)

    before, taken = account(), fight.loaded.step.number
    fight.play(2)
    after, more = account(), fight.loaded.step.number - taken
    assert before != after
    for _ in range(more):
        steps.undo(gm, fight.pk)
    assert account() == before
    for _ in range(more):
        steps.redo(gm, fight.pk)
    assert account() == after


@WITH_THREE_KINDS_OF_FOE
def test_a_player_finds_no_secret(gm, party, foes, bestiary, at, gm_client, player_client):
    masked, lurker, late = list(bestiary)[-3:]
    for kind, name in ((masked, "NAME-MARK"), (lurker, "HIDDEN-MARK"), (late, "LATE-MARK")):
        bestiary[kind].name = name
        bestiary[kind].save()
    secret = foes(kind=lurker, hidden=True, joins=None), foes(kind=late, joins=None)
    fight = Fought(gm, party, foes(kind=masked, cover="Stranger"), *secret)
    playing.roll_freely(gm, fight.pk, "d6", "ROLL-MARK", secret=True)
    fight.play(3).end()
    history = at("history", party[0])
    players = all_pages(player_client, at, fight) + player_client.get(history).text
    players += gm_client.get(at("markdown", fight), {"for": "players"}).text
    assert "Stranger" in players
    assert "MARK" not in players
    assert set(re.findall(r"\w+(?=-MARK)", all_pages(gm_client, at, fight))) == {
        *("NAME", "HIDDEN", "LATE", "ROLL")
    }
    foes_side = recap(Viewer(fight.loaded, is_gm=False)).sides[1]
    assert [token.numbers for token in foes_side.fighters] == [None]


def test_a_fighter_is_in_no_replay_or_chart_before_he_was_seen(gm, party, foes):
    fight = Fought(gm, party, foes(5), foes(cover="Latecomer", joins=3)).play(2).end()
    viewer = Viewer(fight.loaded, is_gm=False)
    # He joins as round 2 closes.
    assert ["Latecomer" in names(replay(viewer, n).sides) for n in range(3)] == [False, False, True]
    assert recap(viewer).courses[1].strength[0] == 5


@ONE_SYSTEM
def test_an_ambusher_counts_only_from_when_he_shows_himself(gm, party, foes):
    fight = Fought(gm, party, foes(2), foes(cover="Lurker", hidden=True)).play(1)
    (lurker,) = [f.id for f in fight.loaded.fight.fighters.values() if f.hidden]
    fight.correct(lurker, hidden=False)
    loaded = fight.play(2).end().loaded
    players, gms = Viewer(loaded, is_gm=False), Viewer(loaded, is_gm=True)
    assert "Lurker" not in names(replay(players, 0).sides)
    assert "Lurker" in names(replay(players, 2).sides)
    assert [recap(viewer).courses[1].strength[0] for viewer in (players, gms)] == [2, 3]


@ONE_SYSTEM
def test_numbers_that_were_closed_again_stay_closed_in_the_replay(gm, party, foes):
    fight = Fought(gm, party, foes(6, opened=True)).play(1)
    directing.open_numbers(gm, fight.pk, opened=False)
    first = replay(Viewer(fight.loaded, is_gm=False), 0)
    assert {token.numbers for token in first.sides[1].fighters} == {None}


@ONE_SYSTEM
def test_a_foe_who_never_came_changes_nothing_for_players(gm, party, foes, monkeypatch):
    seen = []
    for extra in ([], [foes(3, kind="Wolf", joins=None)]):
        seed_dice(monkeypatch)
        fight = Fought(gm, party, foes(4), *extra, rehearsal=True).play(2).end()
        viewer = Viewer(fight.loaded, is_gm=False)
        untimed = re.sub(r"step=\d+", "", repr(replay(viewer, 1)))
        seen.append((recap(viewer), transcript(viewer), untimed))
    assert seen[0] == seen[1]


@ONE_SYSTEM
def test_who_may_open_what(gm, party, foes, at, gm_client, player_client, outsider_client):
    fight, rehearsal = Fought(gm, party, foes()), Fought(gm, party, foes(), rehearsal=True)
    for name, *more in (["recap"], ["markdown"], ["replay", 1]):
        clients = gm_client, player_client, outsider_client
        assert [c.get(at(name, fight, *more)).status_code for c in clients] == [200, 200, 404]
        assert [c.get(at(name, rehearsal, *more)).status_code for c in clients] == [200, 404, 404]
    assert gm_client.get(at("replay", fight, 2)).status_code == 404


@ONE_SYSTEM
def test_queries_do_not_grow_with_the_fight(gm, party, foes, at, gm_client):
    fight, counts = Fought(gm, party, foes(6)), []
    for rounds in (1, 3):
        fight.play(rounds)
        with CaptureQueriesContext(connection) as queries:
            for path in (at("recap", fight), at("markdown", fight), at("replay", fight, 1)):
                gm_client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "![x](http://a.test/x) [y](z) <http://a.test>",
        "# *a* _b_ `c` ~~d~~ | e \\ &amp; #",
        "1. first",
        "1.",
        "- - -",
        "+ more",
        "> quoted",
        "שלום 🐺 {{x}}",
    ],
)
def test_markdown_shows_any_text_as_it_is(text):
    html = MarkdownIt("commonmark").enable("strikethrough").render(f"- {plain(text)}")
    inner = html.removeprefix("<ul>\n<li>").removesuffix("</li>\n</ul>\n")
    assert "<" not in inner
    assert unescape(inner) == text


@ONE_SYSTEM
@pytest.mark.parametrize(
    ("name", "file"),
    [
        ('../a"; x=\r\n# <b>', 'filename="a-x-b.md"'),
        ("🐺", 'filename="fight.md"'),
        ("Örn", "filename*=utf-8''%C3%B6rn.md"),
    ],
)
def test_any_name_makes_a_safe_download(gm, party, foes, at, gm_client, name, file):
    reply = gm_client.get(at("markdown", Fought(gm, party, foes(), name=name)))
    assert reply["Content-Disposition"] == f"attachment; {file}"
    assert reply.text.split("\n")[1] == ""
    assert "<b>" not in reply.text
