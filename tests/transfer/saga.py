"""A campaign with some of everything, played through the same functions as the pages."""

from characters.campaigns.models import Member
from characters.equipment.armoury import declared, remove
from characters.equipment.item_changes import redefine
from characters.equipment.models import Secrecy
from characters.pictures.storing import store_portrait
from characters.roster.characters import add_sample_party, create_character
from characters.roster.saving import change
from characters.roster.sheet_changes import SheetChange
from combat.encounters.fight import directing, playing, steps
from combat.encounters.fight.starting import start
from combat.encounters.fight.storage import record_of
from combat.encounters.models import Entrant
from combat.encounters.preparation import entering, fields, preparing, saved_fields
from combat.lab.experiments import Experiment
from combat.lab.sharing import content_of
from combat.rules.forecast.setup import Setup
from combat.site.new_campaigns import create_campaign
from tests.pictures.drawing import quartered


def prepare(gm, name):
    encounter = preparing.create(gm, name)
    for foe, count in gm.campaign.rules.samples.foes.items():
        entering.enter(gm, encounter.pk, gm.campaign.characters.get(name=foe).pk, 1, count)
    return encounter


def play(gm, encounter, times):
    for _ in range(times):
        playing.answer(gm, encounter.pk, {}, defaults=True)


def saga(user, system, player_user=None):
    """Returns the GM's seat."""
    gm = create_campaign(user, "Thé =Saga 🎲", system)
    campaign, rules = gm.campaign, gm.campaign.rules
    switches = [(key, not on) for key, on in rules.house_rules() if isinstance(on, bool)]
    campaign.house_rules = dict(switches[:1])
    campaign.save()
    pat = Member.objects.create(campaign=campaign, user=player_user, name="Pat", real_dice=True)
    Member.objects.create(campaign=campaign, name="Sam", away=True)
    hero, *others = add_sample_party(campaign)
    latecomer = others[0] if others else create_character(campaign, "Late", hero.sheet)
    spare = create_character(campaign, "Spare", rules.sheet(), is_foe=True)
    hero.player = pat
    hero.orders = {q.key: list(q.standing_orders())[-1] for q in rules.standing_orders}
    hero.notes = "She is the traitor."
    hero.emblem, hero.portrait = "rider", store_portrait(campaign, quartered())
    hero.save()
    change(pat, hero, SheetChange(hero.sheet), {"shared_notes": "Afraid of geese."})
    hero.incidents.create(label="A pit", outcome="hurt", lines=[{"tone": "hurt", "text": "Ow."}])
    campaign.journal_notes.create(by=gm.name, text="The geese are spies.", shown=True)

    first = prepare(gm, "The ford")
    first.entrants.filter(character=latecomer).delete()
    start(gm, first.pk)
    directing.add_fighters(gm, first.pk, [Entrant(character=latecomer, side=0)])
    directing.correct(gm, first.pk, 4, standing={"player": pat.pk}, sheet=rules.sheet())
    play(gm, first, 4)
    steps.undo(gm, first.pk)
    steps.undo(gm, first.pk)
    steps.redo(gm, first.pk)
    play(gm, first, 4)
    directing.end(gm, first.pk, regardless=True)

    first.gifts.create(fighter=4, item="Purse", copy=0, character=hero)

    _alter_the_armoury(campaign, hero)
    ambush = prepare(gm, "The ambush")
    preparing.write_notes(gm, ambush.pk, "They wait\nbehind the rocks.")
    ambush.entrants.filter(side=1).update(hidden=True, cover="Shadow", joins=None)
    fields.use_ready(gm, ambush.pk, "ambush")
    fields.set_map(gm, ambush.pk, quartered())
    saved_fields.save_from(gm, ambush.pk, "The king’s road")
    preparing.archive(gm, preparing.copy(gm, ambush.pk).pk)
    preparing.copy(gm, ambush.pk).discard()
    spare.discard()

    running = prepare(gm, "The bridge")
    running.entrants.get_or_create(character=hero, side=0)
    fields.use_ready(gm, running.pk, "bridge")
    start(gm, running.pk)
    directing.correct(gm, running.pk, 1, standing={"player": pat.pk})
    play(gm, running, 2)
    steps.undo(gm, running.pk)
    playing.roll_freely(pat, running.pk, "2d6", "Luck")
    loaded = steps.load_fight(gm, first.pk)
    setup = Setup.of(first.sides, record_of(first.steps.get(number=3)).now, loaded.sheets)
    study = Experiment("The ford", "As it was", "comparison", {"Then": setup})
    campaign.shared_studies.create(title=study.title, content=content_of(study))
    return gm


def _alter_the_armoury(campaign, hero):
    item = hero.gear.first().item
    renamed = declared(campaign, item.definition | {"name": "Heirloom"})
    redefine(item, renamed, Secrecy.SECRET)
    remove(item)
