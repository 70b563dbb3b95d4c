"""Dice and checks between fights, each kept as a note. Pages and the API both call these."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from characters.campaigns.models import Member
from characters.roster.access import party_of
from characters.roster.resting import RestingParty
from combat.encounters.fight.tray import roll_by
from combat.journal import notes
from combat.journal.models import Note
from combat.rules.core.checks import CheckTerms
from combat.rules.core.errors import FieldError
from combat.rules.core.workings import Working, rolls_in
from combat.rules.live.checks import make_at_once
from combat.rules.live.record import Check
from combat.rules.live.tray import DROPPED

MOST_FACES = 20
"""Listed after a result."""


def roll(member: Member, dice: str, purpose: str = "", *, secret: bool = False) -> Note:
    event, working = roll_by(member, dice, purpose, SystemRandom(), secret=secret)
    sentence = event.sentence(RestingParty(member.campaign, ()))
    return notes.write_roll(member, _with_dice(sentence, [working]), shown=not secret)


def able_to_check(party: RestingParty) -> dict[int, str]:
    return {id_: party.name(id_) for id_, each in party.fight.fighters.items() if not each.dead}


def check(
    gm: Member, ids: Sequence[int], terms: CheckTerms, faces: Mapping[int, list[int]]
) -> Note:
    """`faces` is what real dice showed, by character. The app rolls for the rest."""
    party = RestingParty(gm.campaign, party_of(gm))
    if not able_to_check(party).keys() >= set(ids):
        raise FieldError(
            "characters", "Choose from those of the party who live, and are in no fight."
        )
    terms, lines = terms.among(party.system.checks(gm.campaign.house)), []
    for who in dict.fromkeys(ids):
        try:
            entry = make_at_once(Check.of(who, terms), party.fight, faces.get(who, []))
        except FieldError as error:
            raise FieldError(f"faces.{who}", str(error)) from error
        lines.append(_with_dice(entry.told.event().sentence(party), entry.workings))
    return notes.write_roll(gm, "\n".join(lines), shown=not terms.secret)


def _with_dice(sentence: str, workings: Sequence[Working]) -> str:
    rolls = [roll for roll in rolls_in(workings) if roll.label != DROPPED]
    faces = [str(face) for roll in rolls for face in roll.faces or (roll.value,)]
    listed = ", ".join(faces[:MOST_FACES]) + ("…" if faces[MOST_FACES:] else "")
    return f"{sentence} Dice: {listed}" if faces else sentence
