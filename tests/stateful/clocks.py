"""Each able fighter acts once a round, rounds only go up, and effects cover their turns."""

from collections import Counter
from dataclasses import dataclass

from combat.encounters.fight.storage import entries_of, openings_of
from combat.encounters.recap.past import telling_steps
from combat.rules.core.events import Event


@dataclass
class Acted(Event):
    """Told here alone, as a turn ends, so that undo treats it as it does the turn."""

    kind = "test.acted"
    under: list[str]


def count_turns(monkeypatch, system):
    def note(table, fighter):
        table.tell(Acted(fighter.id, [effect.name for effect in fighter.effects]))

    kind = type(system)
    # House rules can have a system of turns play whole rounds.
    whole_round = "round" if system.simultaneous else "_all_at_once"
    play_round, play_turn = getattr(kind, whole_round), getattr(kind, "turn", None)

    def noted_round(self, table):
        fighters = table.fight.active()
        play_round(self, table)
        for fighter in fighters:
            note(table, fighter)

    def noted_turn(self, table, fighter):
        play_turn(self, table, fighter)
        note(table, fighter)

    monkeypatch.setattr(kind, whole_round, noted_round)
    if play_turn:
        monkeypatch.setattr(kind, "turn", noted_turn)


class Story:
    """A fight's log and rounds, less what has been undone."""

    def __init__(self, loaded):
        steps = list(telling_steps(loaded))
        self.loaded = loaded
        self.entries = [entry for step in steps for entry in entries_of(step)]
        self.events = [(entry.round, entry.told.event()) for entry in self.entries]
        openings = [opening for step in steps for opening in openings_of(step)]
        self.rounds = [opening.round for opening in openings]
        self.openings = {o.round: o.restore(loaded.system, loaded.sheets) for o in openings}

    def is_able_throughout(self, who, first, last):
        fights = [self.openings.get(n, self.loaded.fight) for n in range(first, last + 2)]
        himself = [fight.fighters.get(who) for fight in fights]
        return all(f and f.active and not f.hidden for f in himself) and not any(
            first <= round_ <= last and event.who == who and _may_stop_him(event)
            for round_, event in self.events
        )


def _may_stop_him(event):
    particulars = getattr(event, "particulars", {})
    by_hand = getattr(event, "state", None) or particulars.keys() & {"presence", "hidden"}
    return event.tone() == "fall" or bool(by_hand)


def check_rounds(story):
    assert story.rounds == list(range(1, story.loaded.fight.round + 1))
    rounds = [round_ for round_, _ in story.events]
    assert rounds == sorted(rounds)


def check_turns(story):
    turns = Counter((round_, e.who) for round_, e in story.events if isinstance(e, Acted))
    assert set(turns.values()) <= {1}, turns
    for round_ in story.rounds[:-1]:
        for who in story.openings[round_].fighters:
            if story.is_able_throughout(who, round_, round_):
                assert turns[round_, who], f"{who} had no turn in round {round_}."


def check_effects(story, laid):
    """`laid` has the rounds of each of the GM's effects, by its name."""
    covered = Counter(name for _, e in story.events if isinstance(e, Acted) for name in e.under)
    began = {e.effect.name: round_ for round_, e in story.events if e.kind == "effect_begins"}
    for name in began.keys() & laid.keys():
        assert covered[name] <= laid[name], name
    for round_, event in story.events:
        if event.kind == "effect_ends" and (name := event.effect.name) in laid:
            by_hand = event.effect.turns
            if not by_hand and story.is_able_throughout(event.who, began[name], round_):
                assert covered[name] == laid[name], name
