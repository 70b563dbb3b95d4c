"""What is wanted of one member now, and whom the table is waiting for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from characters.campaigns.models import Member
from combat.encounters.sight.viewer import Viewer
from combat.encounters.sight.workings import Shown, shown
from combat.rules.controls import Choice, Control, Option, Share, Split, Values
from combat.rules.display import Part
from combat.rules.prompts import Prompt

LabelledT = TypeVar("LabelledT", Option, Share)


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
    has_odds: bool
    """Whether he knows the numbers of any foe, without which there can be no odds."""
    controls: Sequence[Control]
    default: Values
    workings: Sequence[Shown]
    body: Sequence[Part]
    """For choosing a hit location."""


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


def desk(viewer: Viewer, member: Member) -> Desk:
    scene = viewer.scene
    prompts = [prompt for prompt in scene.record.prompts if _is_for(viewer, member, prompt)]
    gms_own = [prompt for prompt in prompts if not scene.chooser_for(prompt.who)]
    if member.is_gm and any(prompt.sealed for prompt in gms_own):
        # He seals his own choices before he hears those of the players who have no phone.
        prompts = gms_own
    his = {prompt.key for prompt in prompts}
    others = [prompt for prompt in scene.record.prompts if prompt.key not in his]
    sealed = [prompt for prompt in scene.record.sealed if _is_for(viewer, member, prompt)]
    return Desk(
        [asked(viewer, prompt) for prompt in prompts],
        [asked(viewer, prompt) for prompt in sealed],
        awaited(viewer, others),
        scene.record.paused,
    )


def _is_for(viewer: Viewer, member: Member, prompt: Prompt) -> bool:
    chooser = viewer.scene.chooser_for(prompt.who)
    return chooser == member if chooser and chooser.has_phone else member.is_gm


def awaited(viewer: Viewer, prompts: Sequence[Prompt]) -> list[Awaited]:
    """All of the GM's fighters are "the GM", so that nothing is learnt of a hidden one."""
    waiting: dict[str, Awaited] = {}
    for prompt in prompts:
        played = viewer.scene.chooser_for(prompt.who) and viewer.sees(prompt.who)
        name = viewer.name(prompt.who) if played else "the GM"
        waiting.setdefault(name, Awaited(name, prompt.id if viewer.is_gm else ""))
    return sorted(waiting.values(), key=lambda one: one.name == "the GM")


def asked(viewer: Viewer, prompt: Prompt) -> Asked:
    scene = viewer.scene
    fighter = scene.record.now.combatants[prompt.who]
    return Asked(
        id=prompt.id,
        slot=re.sub(r"\W+", "-", f"r{scene.record.now.round}-{prompt.key}"),
        fighter=prompt.who,
        name=viewer.name(prompt.who),
        side=fighter.side,
        title=_with_name(viewer, prompt.title, prompt.about),
        hint=prompt.hint,
        verb=prompt.verb,
        is_roll=prompt.is_roll,
        sealed=prompt.sealed,
        after_roll=prompt.after_roll,
        for_player=scene.chooser_for(prompt.who) is not None,
        has_odds=prompt.has_odds and viewer.knows_a_foe_of(prompt.who),
        controls=[_named(viewer, control) for control in prompt.controls],
        default=prompt.default,
        workings=[shown(viewer, working) for working in prompt.workings],
        body=_body(viewer, prompt),
    )


def _body(viewer: Viewer, prompt: Prompt) -> Sequence[Part]:
    if not any(control.look == "body" for control in prompt.controls):
        return ()
    return list(viewer.scene.fight.fighters[prompt.body or prompt.who].appearance().body)


def _named(viewer: Viewer, control: Control) -> Control:
    if isinstance(control, Choice) and any(option.fighter for option in control.options):
        return replace(control, options=[_labelled(viewer, option) for option in control.options])
    if isinstance(control, Split):
        return replace(control, shares=[_labelled(viewer, share) for share in control.shares])
    return control


def _labelled(viewer: Viewer, thing: LabelledT) -> LabelledT:
    return replace(thing, label=_with_name(viewer, thing.label, thing.fighter))


def _with_name(viewer: Viewer, words: str, fighter: int) -> str:
    return f"{words} {viewer.name(fighter)}".strip() if fighter else words
