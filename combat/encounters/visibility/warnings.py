"""What a prompt's default would throw away."""

from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.wording import counted
from combat.rules.prompts.controls import Pick
from combat.rules.prompts.prompt import Prompt

MOST_NAMED = 2


def warning(viewer: Viewer, prompt: Prompt) -> str:
    """Of the comrades who will die soonest, and whom it leaves untended."""
    if prompt.is_roll or prompt.after_roll or prompt.for_gm:
        return ""
    loaded, tended = viewer.loaded, prompt.default.get("target")
    side = loaded.record.now.combatants[prompt.who].side
    fates = [(fighter, f"dies in {counted(rounds, 'round')}") for rounds, fighter in loaded.dying]
    fates += [
        (fighter, "dies unless tended by the fight’s end")
        for fighter in loaded.system.lingering(loaded.fight)
        if fighter.needs_tending and _offers(prompt, fighter.id)
    ]
    dying = [
        f"{viewer.name(fighter.id)} {fate}."
        for fighter, fate in fates
        if fighter.side == side and fighter.id != tended and viewer.knows(fighter.id)
    ]
    return " ".join(dying[:MOST_NAMED])


def _offers(prompt: Prompt, fighter: int) -> bool:
    targets = (c for c in prompt.controls if isinstance(c, Pick) and c.name == "target")
    return any(option.fighter == fighter for pick in targets for option in pick.options)
