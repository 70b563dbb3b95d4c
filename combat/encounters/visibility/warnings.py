"""What a prompt's default would throw away."""

from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.wording import counted
from combat.rules.prompts.prompt import Prompt

MOST_NAMED = 2


def warning(viewer: Viewer, prompt: Prompt) -> str:
    """Of the comrades who will die soonest, and whom it leaves untended."""
    if prompt.is_roll or prompt.after_roll or prompt.for_gm:
        return ""
    side, tended = (
        viewer.loaded.record.now.combatants[prompt.who].side,
        prompt.default.get("target"),
    )
    dying = [
        f"{viewer.name(fighter.id)} dies in {counted(rounds, 'round')}."
        for rounds, fighter in viewer.loaded.dying
        if fighter.side == side and fighter.id != tended and viewer.knows(fighter.id)
    ]
    return " ".join(dying[:MOST_NAMED])
