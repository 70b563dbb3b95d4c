"""A prompt's default is made for whoever was choosing, who may be someone else by now."""

from copy import deepcopy

from combat.encounters.fight.loading import Scene
from combat.rules.live.referee import Referee
from combat.rules.live.seats import Company
from combat.rules.prompts.prompt import Prompt


def ill_advised(scene: Scene) -> list[Prompt]:
    choices = [prompt for prompt in scene.record.prompts if not prompt.is_roll]
    return [prompt for prompt in choices if prompt.advised != bool(scene.chooser_of(prompt))]


def advise_afresh(scene: Scene) -> None:
    """Changes only defaults. A tactic's can follow from a foe's numbers, so no player gets one."""
    if not (unfit := ill_advised(scene)):
        return
    seating = scene.seating()
    trial = Referee(scene.system, deepcopy(scene.record), scene.sheets, seating)
    fight, questions = trial.open_questions()
    company = Company(fight, seating, running=False, asked=questions.keys())
    for prompt in unfit:
        if prompt.key in questions:
            company.consult(questions[prompt.key], prompt)
