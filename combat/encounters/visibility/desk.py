"""What is wanted of one member now, and whom the table is waiting for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from characters.campaigns.models import Member
from combat.encounters.visibility.offers import Offers, offers
from combat.encounters.visibility.viewer import Viewer
from combat.encounters.visibility.warnings import warning
from combat.encounters.visibility.workings import Shown, shown
from combat.rules.core.display import Part
from combat.rules.prompts.controls import Choice, Control, Pick, Several, Split, Values
from combat.rules.prompts.prompt import Prompt


@dataclass(frozen=True)
class Asked:
    """A prompt, with names filled in."""

    id: str
    slot: str
    """The same for as long as the question is, even if its options change."""
    fighter: int
    name: str
    side: int
    title: str
    hint: str
    verb: str
    is_roll: bool
    sealed: bool
    after_roll: bool
    for_player: bool
    for_gm: bool
    """A ruling that is the GM's to make, whoever plays the fighter."""
    has_odds: bool
    """Whether he knows the numbers of any foe, without which there can be no odds."""
    has_coach: bool
    warning: str
    """What its default would throw away: "Mira dies in 1 round", say."""
    controls: Sequence[Control]
    default: Values
    workings: Sequence[Shown]
    body: Sequence[Part]
    """For choosing a hit location."""
    abridged: bool = False
    """It lists only the targets of its default, though it takes any. Read it alone for them all."""
    offers: Sequence[Offers] = ()
    """On a field: what he can do about each foe, or why he cannot."""
    ranges: Mapping[str, int] = field(default_factory=dict)
    """On a field: how many paces each of his weapons carries, or 0 for melee."""


@dataclass(frozen=True)
class Awaited:
    name: str
    prompt: str = ""
    """For the GM, who can answer it."""


@dataclass(frozen=True)
class Desk:
    prompts: Sequence[Asked]
    sealed: Sequence[Asked]
    """His own choices that he can still change."""
    awaited: Sequence[Awaited]
    paused: bool
    coach: bool
    """Whether players may ask the coach."""


def desk(viewer: Viewer, member: Member) -> Desk:
    loaded = viewer.loaded
    prompts = [prompt for prompt in loaded.record.prompts if _is_for(viewer, member, prompt)]
    gms_own = [prompt for prompt in prompts if not loaded.chooser_of(prompt)]
    if member.is_gm and any(prompt.sealed for prompt in gms_own):
        # He seals his own choices before he hears those of the players who have no phone.
        prompts = [prompt for prompt in prompts if prompt.is_check or not loaded.chooser_of(prompt)]
    his = {prompt.key for prompt in prompts}
    if not member.is_gm:  # A phone shows one thing at a time, and a check was asked for now.
        prompts = [prompt for prompt in prompts if prompt.is_check] or prompts
    others = [prompt for prompt in loaded.record.prompts if prompt.key not in his]
    sealed = [prompt for prompt in loaded.record.sealed if _is_for(viewer, member, prompt)]
    return Desk(
        [asked(viewer, prompt) for prompt in prompts],
        [asked(viewer, prompt) for prompt in sealed],
        awaited(viewer, others),
        member.is_gm and (loaded.record.paused or loaded.record.lull),
        loaded.encounter.coach,
    )


def answerable(viewer: Viewer, member: Member) -> list[Prompt]:
    """A GM can answer for anyone."""
    return [p for p in viewer.loaded.record.prompts if member.is_gm or _is_for(viewer, member, p)]


def _is_for(viewer: Viewer, member: Member, prompt: Prompt) -> bool:
    chooser = viewer.loaded.chooser_of(prompt)
    return chooser == member if chooser and chooser.has_phone else member.is_gm


def awaited(viewer: Viewer, prompts: Sequence[Prompt]) -> list[Awaited]:
    """All of the GM's fighters are "the GM", so that nothing is learnt of a hidden one."""
    waiting: dict[str, Awaited] = {}
    for prompt in sorted(prompts, key=lambda prompt: not prompt.is_check):
        played = viewer.loaded.chooser_of(prompt) and viewer.sees(prompt.who)
        name = viewer.name(prompt.who) if played else "the GM"
        waiting.setdefault(name, Awaited(name, prompt.id if viewer.is_gm else ""))
    return sorted(waiting.values(), key=lambda one: one.name == "the GM")


def asked(viewer: Viewer, prompt: Prompt) -> Asked:
    loaded = viewer.loaded
    fighter = loaded.record.now.combatants[prompt.who]
    controls, default = _worded(viewer, prompt)
    # The GM's sealed orders are rows, of which there may be hundreds.
    has_offers = not prompt.sealed if viewer.is_gm else prompt.who in viewer.own
    return Asked(
        id=prompt.id,
        slot=re.sub(r"\W+", "-", f"r{loaded.record.now.round}-{prompt.key}"),
        fighter=prompt.who,
        name=viewer.name(prompt.who),
        side=fighter.side,
        title=viewer.label(prompt.title, prompt.about),
        hint=viewer.words(prompt.hint, prompt.body or prompt.about),
        verb=prompt.verb,
        is_roll=prompt.is_roll,
        sealed=prompt.sealed,
        after_roll=prompt.after_roll,
        for_player=loaded.chooser_of(prompt) is not None,
        for_gm=prompt.for_gm,
        has_odds=prompt.has_odds and viewer.knows_a_foe_of(prompt.who),
        has_coach=(viewer.is_gm or loaded.encounter.coach)
        and not (prompt.is_roll or prompt.for_gm),
        warning=warning(viewer, prompt),
        controls=controls,
        default=default,
        workings=[shown(viewer, working) for working in prompt.workings],
        body=_body(viewer, prompt),
        offers=offers(loaded.system, loaded.fight, prompt) if has_offers else (),
        ranges=prompt.ranges,
    )


def _body(viewer: Viewer, prompt: Prompt) -> Sequence[Part]:
    whose = prompt.body or prompt.who
    if viewer.veil(whose) or not any(control.look == "body" for control in prompt.controls):
        return ()
    return list(viewer.loaded.fight.fighters[whose].appearance().body)


def _worded(viewer: Viewer, prompt: Prompt) -> tuple[list[Control], Values]:
    """Its controls and its default, as he may read them."""
    controls: list[Control] = []
    default, veil = dict(_filled_in(viewer, prompt)), viewer.veil(prompt.body)
    for control in prompt.controls:
        if veil and isinstance(control, Pick | Several) and control.look == "body":
            options, aliases = veil.locations(control.options)
            controls.append(replace(control, options=options))
            if isinstance(chosen := default.get(control.name), list):
                default[control.name] = [aliases.get(one, one) for one in chosen]
            elif chosen in aliases:
                default[control.name] = aliases[chosen]
        else:
            controls.append(_named(viewer, control))
    return controls, default


def _filled_in(viewer: Viewer, prompt: Prompt) -> Values:
    """What a player had chosen before she took it back is hers alone."""
    chooser = viewer.loaded.chooser_of(prompt)
    is_his = prompt.who in viewer.own if chooser and chooser.has_phone else viewer.is_gm
    return prompt.filled_in if is_his else prompt.default


def _named(viewer: Viewer, control: Control) -> Control:
    if isinstance(control, Choice) and any(option.fighter for option in control.options):
        return replace(control, options=viewer.named(control.options))
    if isinstance(control, Split):
        shares = [replace(s, label=viewer.label(s.label, s.fighter)) for s in control.shares]
        return replace(control, shares=shares)
    return control
