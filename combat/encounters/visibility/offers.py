"""On a field, what a fighter who is choosing his action can do about each foe, or why he cannot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.system import AnySystem
from combat.rules.field.ground import Relation
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import Prompt, settle

POSITIONS = {
    "in_cover": "target in cover",
    "beset": "a foe on the shooter",
    "from_behind": "from behind",
    "from_hiding": "out of hiding",
}


@dataclass(frozen=True)
class Offer:
    label: str
    """Strike, Charge, Shoot or Approach."""
    values: Values
    """The choices that it comes to, but for the foe."""
    foe_control: str
    """The control that takes the foe."""
    terms: Sequence[str] = ()
    obstacle: str = ""
    """Why it cannot be done, if it cannot."""
    in_hand: bool = False
    """It is an attack of the kind that he is armed for."""


@dataclass(frozen=True)
class Offers:
    foes: Sequence[int]
    """They stand together, so the same can be done about each."""
    offers: Sequence[Offer]


def offers(system: AnySystem, fight: AnyFight, prompt: Prompt) -> list[Offers]:
    """It goes only by foes in sight, and by the numbers of the fighter who is asked."""
    if not prompt.ranges:
        return []
    me = fight.fighters[prompt.who]
    groups: dict[tuple[str, bool], list[AnyFighter]] = defaultdict(list)
    for foe in fight.foes_in_sight(me):
        groups[foe.place, foe.out_of_melee].append(foe)
    return [
        Offers([foe.id for foe in foes], list(_offers(system, fight, prompt, foes)))
        for foes in groups.values()
    ]


def terms_of(system: AnySystem, relation: Relation) -> list[str]:
    """What position does to an attack: each by name, and with its worth if the system gives one."""
    worth = system.attack.positions
    return [
        f"{words} ({worth[key]})" if key in worth else words
        for key, words in POSITIONS.items()
        if getattr(relation, key)
    ]


def _offers(
    system: AnySystem, fight: AnyFight, prompt: Prompt, foes: Sequence[AnyFighter]
) -> Iterator[Offer]:
    me, foe = fight.fighters[prompt.who], foes[0]
    here = fight.reaches(me, foe)
    for weapon, paces in prompt.ranges.items():
        offer = Offer(
            label="Shoot" if paces else "Strike" if here else "Charge",
            values={"action": "attack"} | ({"weapon": weapon} if weapon else {}),
            foe_control="target",
            terms=terms_of(system, fight.relation(me, foe, paces)),
            in_hand=bool(paces) == bool(me.range),
        )
        unable = f"{weapon} is of no use now" if weapon else "You cannot attack now"
        yield _judged(offer, prompt, foes, fight.ground.obstacle(me, foe, paces) or unable)
    if not here:
        offer = Offer("Approach", {"action": "approach"}, "toward")
        yield _judged(offer, prompt, foes, _why_no_nearer(fight, me, foe))


def _judged(offer: Offer, prompt: Prompt, foes: Sequence[AnyFighter], obstacle: str) -> Offer:
    """The prompt has the last word on what is legal."""
    wishes = (offer.values | {offer.foe_control: foe.id} for foe in foes)
    legal = any(wish.items() <= settle(prompt.controls, wish).items() for wish in wishes)
    return offer if legal else replace(offer, terms=(), obstacle=obstacle)


def _why_no_nearer(fight: AnyFight, me: AnyFighter, foe: AnyFighter) -> str:
    if not me.pace:
        return "You cannot move"
    on_foot = fight.ground.field.chart_from(me.place).walk_from(me.place)
    apart = me.out_of_melee or foe.out_of_melee or foe.place not in on_foot
    return "No way across" if apart else "You can get no nearer"
