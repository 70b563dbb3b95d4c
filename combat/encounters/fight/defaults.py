"""A prompt's default is made for whoever was choosing, who may be someone else by now."""

from copy import deepcopy

from combat.encounters.fight.loading import LoadedFight
from combat.rules.live.referee import Referee
from combat.rules.live.seats import AnswerPolicy
from combat.rules.prompts.prompt import Prompt


def ill_advised(loaded: LoadedFight) -> list[Prompt]:
    choices = [prompt for prompt in loaded.record.prompts if not prompt.is_roll]
    return [prompt for prompt in choices if prompt.advised != bool(loaded.chooser_of(prompt))]


def advise_afresh(loaded: LoadedFight) -> None:
    """Changes only defaults. A tactic's can follow from a foe's numbers, so no player gets one."""
    if not (unfit := ill_advised(loaded)):
        return
    seating = loaded.seating()
    trial = Referee(loaded.system, deepcopy(loaded.record), loaded.sheets, seating)
    fight, questions = trial.open_questions()
    policy = AnswerPolicy(fight, seating, running=False, asked=questions.keys())
    for prompt in unfit:
        if prompt.key in questions:
            policy.consult(questions[prompt.key], prompt)
