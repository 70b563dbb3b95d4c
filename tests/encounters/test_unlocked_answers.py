"""An answer's rules run with no lock held, so that a crowd's round keeps no other table waiting."""

from django.db import connection

from combat.rules.live.referee import Referee


def meanwhile(monkeypatch, happen):
    """Has something happen once, while the first answer's rules are running."""
    answer, pending = Referee.answer, [happen]

    def interrupted(referee, *arguments, **options):
        answer(referee, *arguments, **options)
        if pending:
            pending.pop()()

    monkeypatch.setattr(Referee, "answer", interrupted)


def test_the_rules_run_outside_any_transaction_of_the_answers_own(skirmish, monkeypatch):
    table, depths = skirmish("jorune"), []
    meanwhile(monkeypatch, lambda: depths.append(len(connection.atomic_blocks)))
    table.pat.answers("Mira")
    assert depths == [len(connection.atomic_blocks)]


def test_an_answer_that_is_overtaken_is_worked_out_again(skirmish, monkeypatch):
    table = skirmish("jorune")
    meanwhile(monkeypatch, lambda: table.quin.answers("Tam"))
    table.pat.answers("Mira")
    assert (table.awaited, table.steps) == (["Thug"], 3)


def test_an_answer_takes_in_a_change_of_dice_made_meanwhile(skirmish, monkeypatch):
    table = skirmish("therion")
    meanwhile(monkeypatch, lambda: table.pat.switches(real_dice="true"))
    table.pat.answers("Mira")
    assert [prompt.is_roll for prompt in table.prompts("Mira")] == [True]
