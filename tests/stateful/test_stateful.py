"""Play is mixed with all else that people do, in two campaigns of one process.

STATEFUL_EVENINGS=200 runs it long, from a new seed, and `-s` prints what was tried.
"""

import os
import random
from collections import Counter

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from combat.rules.registry import SYSTEMS
from tests.stateful import accounts, check_moves, clocks, coach_moves, field_moves, journal_moves  # noqa: F401 - for its moves
from tests.stateful.evening import Evening
from tests.stateful.files import check_round_trip
from tests.stateful.items import Items
from tests.stateful.leaks import Secrets
from tests.stateful.moves import MOVES, play

LONG = int(os.environ.get("STATEFUL_EVENINGS", "0"))
SETTINGS = settings(
    max_examples=LONG or 1,
    stateful_step_count=40 if LONG else 20,
    derandomize=not LONG,
    phases=[Phase.generate],  # Each evening takes seconds, so shrinking would take hours.
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
SEEDS = st.integers(0, 2**32)


class Watched:
    """A campaign, with every check that is made after each thing done in it."""

    def __init__(self, table):
        self.table, self.items, self.secrets = table, Items(table), Secrets(table)
        self.secrets.learn(clocks.Story(table.loaded))

    def do(self, move):
        table, was_running = self.table, self.table.is_running
        self.items.check(move(table))
        story, cards = clocks.Story(table.loaded), accounts.cards_of(table)
        clocks.check_rounds(story)
        clocks.check_turns(story)
        clocks.check_effects(story, table.effects)
        accounts.check_cards_against_log(story, cards)
        accounts.check_recap(story, cards)
        if table.is_running:
            accounts.check_party(table, story, cards)
        elif was_running:
            accounts.check_ending(table, story, cards)
        self.secrets.learn(story)
        self.secrets.check()


def carry_on(table):
    """With the fight, or with the next one."""
    record, chance = table.loaded.record, table.chance
    if not table.is_running:
        if chance.random() < 0.3:
            table.begin_fight()
    elif record.prompts or record.proposal or record.paused or record.lull:
        play(table)
    elif chance.random() < 0.3:
        table.submit(table.gm, "end/", regardless="true")


class Evenings(RuleBasedStateMachine):
    def __init__(self, system, chance, tried):
        super().__init__()
        self.system, self.chance, self.tried = system, chance, tried
        self.campaigns, self.moves = [], []
        self.sandbox = transaction.atomic()
        self.sandbox.__enter__()

    @initialize(seed=SEEDS)
    def sit_down(self, seed):
        self.chance.seed(f"{self.system} {seed}")
        self.campaigns = [Watched(Evening(self.system, tag, self.chance)) for tag in "ab"]

    @rule(seed=SEEDS)
    def play_and_meddle(self, seed):
        """Moves are dealt from a shuffled pack, so that a short run still tries most of them."""
        chance = self.chance
        chance.seed(f"{chance.random()} {seed}")
        self.moves = self.moves or chance.sample(MOVES, len(MOVES))
        (campaign,) = chance.choices(self.campaigns, [4, 1])
        for move in [*[carry_on] * chance.randint(0, 3), self.moves.pop()]:
            self.tried[move.__name__] += 1
            note(f"# {campaign.table.tag}: {move.__name__}")
            campaign.do(move)

    def teardown(self):
        try:
            for campaign in self.campaigns:
                self.tried.update(campaign.table.statuses)
                for ear in campaign.table.ears:
                    ear.close()
                check_round_trip(campaign.table)
        finally:
            transaction.set_rollback(True)
            self.sandbox.__exit__(None, None, None)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.usefixtures("serverless_streams")
def test_nothing_goes_wrong_is_lost_or_leaks(system, monkeypatch):
    chance, dice, tried = random.Random(), random.Random(), Counter()
    monkeypatch.setattr(random.SystemRandom, "getrandbits", lambda _, n: dice.getrandbits(n))
    clocks.count_turns(monkeypatch, SYSTEMS[system])

    def evenings():
        dice.seed(0)
        return Evenings(system, chance, tried)

    run_state_machine_as_test(evenings, settings=SETTINGS)
    print(system, dict(tried))  # noqa: T201
    assert tried["accepted"] > tried["refused"] > 0
