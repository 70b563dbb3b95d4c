"""The odds on a screen where several choose at once."""

from combat.lab.prompt_odds import outlooks
from tests.encounters.tables import Table
from tests.rules.wheel.cast import JAIN, TROLLOC


def screen(table, person, *names):
    prompts = [table.prompts(name)[0] for name in names]
    found = outlooks(table.loaded, person.member, {prompt.id: {} for prompt in prompts})
    return [found[prompt.id].chosen for prompt in prompts]


def test_the_gms_rows_agree_when_declaring_and_when_splitting_points(db):
    table = Table("wheel")
    table.hero("Jain", sheet=JAIN)
    table.foe("Narg", TROLLOC)
    table.foe("Grub", TROLLOC)
    table.campaign.characters.update(wits="simple")  # Skilled, Jain would strike at both.
    table.start()
    jain, narg, grub = screen(table, table.gm, "Jain", "Narg", "Grub")
    assert [blow.hit for blow in jain.taken] == [narg.dealt[0].hit, grub.dealt[0].hit]
    assert (narg.risk.hit, grub.risk) == (jain.dealt[0].hit, None)

    for name in ("Jain", "Narg", "Grub"):
        table.gm.answers(name)
    jain, narg = screen(table, table.gm, "Jain", "Narg")
    assert jain.assumed[0] == "if the foe splits points as filled in here"
    assert (jain.dealt[0].hit, jain.taken[0].hit) == (narg.risk.hit, narg.dealt[0].hit)
