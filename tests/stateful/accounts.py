"""Cards, log, recap, history and the lasting sheet tell one story."""

from itertools import dropwhile

from combat.encounters.recap.character_history import account_for
from combat.encounters.recap.summary import recap
from combat.encounters.visibility.viewer import Viewer

ON_HIS_FEET = ("fit", "hurt")
BY_HAND = ("corrected", "house_rules")


def cards_of(table):
    sides = table.read(table.gm, "{fight}")["sides"]
    return {card["id"]: card for side in sides for card in side["fighters"]}


def check_cards_against_log(story, cards):
    for who, card in cards.items():
        own = [(round_, event) for round_, event in story.events if event.who in (who, 0)]
        felt = [
            (r, e) for r, e in own if e.tone() in ("wound", "fall", "heal") or e.kind in BY_HAND
        ]
        if felt and felt[-1][1].tone() == "fall":
            assert card["condition"] not in ON_HIS_FEET, (card, felt[-1])
        if (
            felt
            and felt[-1][1].tone() == "wound"
            and felt[-1][1].blow()
            and felt[-1][0] == story.loaded.fight.round
            and not _has_worn_off(felt[-1][1], own)
        ):
            assert card["condition"] != "fit", (card, felt[-1])
        began = story.openings[1].fighters.get(who)
        if began and not began.down and card["condition"] in ("down", "dead"):
            assert any(e.tone() == "fall" or e.kind in BY_HAND for _, e in felt), card


def _has_worn_off(wound, own):
    """In Jorune, a superficial wound that the GM brings about during a round is that round's."""
    since = dropwhile(lambda event: event is not wound, (event for _, event in own))
    is_superficial = getattr(wound, "grade", "") == "superficial"
    return is_superficial and any(event.kind == "jorune.rallies" for event in since)


def check_recap(story, cards):
    tallies = recap(Viewer(story.loaded, is_gm=True)).blow_counts
    falls = 0
    for who, card in cards.items():
        rounds = [
            n for n in story.rounds if getattr(story.openings[n].fighters.get(who), "active", 0)
        ]
        own = [event for _, event in story.events if event.who == who]
        revivals = sum(event.tone() == "heal" or event.kind in BY_HAND for event in own)
        if any(event.tone() == "fall" for event in own):
            falls += 1 + revivals
        if rounds and not revivals and card["condition"] in ("down", "dead"):
            assert tallies[who].fell == rounds[-1], card
    assert sum(tally.felled for tally in tallies.values()) <= falls


def check_party(table, story, cards):
    """While the fight runs, Party shows the wounds that its cards do."""
    party = {hero["id"]: hero for hero in table.read(table.gm, "party")["items"]}
    for fighter in story.loaded.fight.fighters.values():
        if fighter.character:
            assert party[fighter.character]["appearance"] == cards[fighter.id]["appearance"]


def check_ending(table, story, cards):
    """Just as the fight has ended."""
    party = {hero.pk: hero for hero in table.party}
    for fighter in story.loaded.fight.fighters.values():
        if hero := party.get(fighter.character):
            at_home = hero.fighter()
            assert (hero.held_by, at_home.dead) == (None, fighter.dead or at_home.dead)
            if at_home.house == fighter.house:
                assert at_home.state == fighter.lasting()[1]
            wound_history = table.encounter.wound_histories.get(character=hero)
            account = account_for(table.gm.member, wound_history)
            assert account.condition == cards[fighter.id]["condition"]
            felt = [e for _, e in story.events if e.who == fighter.id and e.tone() == "wound"]
            assert len(felt) == sum(mishap.tone == "wound" for mishap in account.mishaps)
