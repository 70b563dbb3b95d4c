"""The fighters, their sides and where the round has got to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from characters.pictures.emblems import Face
from combat.encounters.visibility.faces import face_of
from combat.encounters.visibility.viewer import Viewer
from combat.encounters.visibility.workings import Shown, shown
from combat.rules.conditions.counters import Counter
from combat.rules.conditions.effects import appearance_of
from combat.rules.conditions.laid import Effect
from combat.rules.core.display import Appearance, Gauge, Harm
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.wording import counted
from combat.rules.powers.wording import what_it_does

NEXT_UP = 12

TokenCondition = Literal["fit", "hurt", "down", "dead", "yielded", "fled", "waiting", "removed"]


@dataclass(frozen=True)
class Numbers:
    totals: Sequence[Shown]
    gauges: Sequence[Gauge]
    track: Sequence[int]
    notes: Sequence[str]
    counters: Sequence[Counter] = ()

    @property
    def ungauged(self) -> list[Shown]:
        """The totals that no gauge shows as well."""
        gauged = {gauge.label for gauge in self.gauges}
        return [total for total in self.totals if total.label not in gauged]


@dataclass(frozen=True)
class Secrets:
    """How the GM has set him up."""

    cover: str
    hidden: bool
    opened: bool
    joins: int | None


@dataclass(frozen=True)
class Token:
    id: int
    name: str
    side: int
    condition: TokenCondition
    face: Face
    appearance: Appearance
    effects: Sequence[str]
    boss: bool
    place: str
    """Empty with no field."""
    out_of_melee: bool
    target: str
    foe: int
    """The id of that target, or 0."""
    player: str
    has_turn: bool
    numbers: Numbers | None
    secrets: Secrets | None

    @property
    def state(self) -> str:
        """How he is, in a word or two."""
        if self.condition in ("fit", "hurt", "down", "dead"):
            return self.appearance.words
        return "yet to arrive" if self.condition == "waiting" else self.condition


@dataclass(frozen=True)
class Side:
    number: int
    name: str
    fighters: Sequence[Token]


@dataclass(frozen=True)
class Turn:
    name: str
    side: int
    face: Face


@dataclass(frozen=True)
class Progress:
    name: str
    round: int
    ended: bool
    decided: bool
    winner: str
    turns: Sequence[str]
    """Who is still to take a turn this round, next first."""
    next_up: Sequence[Turn]
    """The first dozen of them."""


def sides(viewer: Viewer, *, brief: bool = False) -> list[Side]:
    loaded = viewer.loaded
    tokens: dict[int, list[Token]] = {}
    for fighter in loaded.fight.fighters.values():
        if viewer.on_board(fighter.id):
            tokens.setdefault(fighter.side, []).append(token(viewer, fighter, brief=brief))
    return [Side(side, loaded.encounter.sides[side], tokens[side]) for side in sorted(tokens)]


def token(viewer: Viewer, fighter: AnyFighter, *, brief: bool = False) -> Token:
    """A `brief` one leaves out his totals, and what his conditions do to them."""
    loaded, fight = viewer.loaded, viewer.loaded.fight
    known, appearance = viewer.knows(fighter.id), appearance_of(fighter)
    if veil := viewer.veil(fighter.id):
        appearance = veil.look(appearance)
    target = fight.fighters.get(fighter.target)
    engaged = fighter.active and target is not None and target.active and viewer.sees(target.id)
    player = loaded.player_of(fighter.id)
    secrets = Secrets(fighter.cover, fighter.hidden, fighter.opened, fighter.joins)
    return Token(
        id=fighter.id,
        name=viewer.name(fighter.id),
        side=fighter.side,
        condition=condition_of(fighter, appearance),
        face=face_of(viewer, fighter.id, appearance.holds),
        appearance=appearance,
        effects=[_effect(effect, sums=known and not brief) for effect in fighter.effects],
        boss=fighter.sheet.boss and not veil,
        place=fighter.place,
        out_of_melee=fighter.out_of_melee,
        target=viewer.name(fighter.target) if engaged else "",
        foe=fighter.target if engaged else 0,
        player=player.name if player else "",
        has_turn=bool(loaded.record.prompts) and next(_to_act(viewer), 0) == fighter.id,
        numbers=_numbers(viewer, fighter, brief=brief) if known else None,
        secrets=secrets if viewer.is_gm else None,
    )


def progress(viewer: Viewer) -> Progress:
    loaded, fight = viewer.loaded, viewer.loaded.fight
    counting = [f for f in fight.active() if viewer.sees(f.id)]
    if loaded.step.ended:  # It has one outcome for everyone, and those never seen have no say.
        counting = [f for f in counting if not f.out_of_sight]
    standing = {f.side for f in counting}
    decided = is_decided(viewer)
    won = decided and len(standing) == 1 and not fight.truce
    queued = () if decided or loaded.step.ended else _to_act(viewer)
    to_act = [fight.fighters[f] for f in queued if fight.fighters[f].active]
    return Progress(
        name=loaded.encounter.name,
        round=fight.round,
        ended=loaded.step.ended,
        decided=decided,
        winner=loaded.encounter.sides[standing.pop()] if won else "",
        turns=[viewer.name(f.id) for f in to_act],
        next_up=[Turn(viewer.name(f.id), f.side, face_of(viewer, f.id)) for f in to_act[:NEXT_UP]],
    )


def acting(viewer: Viewer) -> Token | None:
    """Whoever has the turn. Where all act at once, a boss."""
    fight = viewer.loaded.fight
    bosses = (f.id for f in fight.active() if f.sheet.boss)
    is_simultaneous = viewer.loaded.system.is_simultaneous(viewer.loaded.fight.house)
    first = next(bosses if is_simultaneous else _to_act(viewer), 0)
    return token(viewer, fight.fighters[first]) if first and viewer.loaded.record.prompts else None


def is_decided(viewer: Viewer) -> bool:
    """As far as he knows. While a round's dice are still being thrown, anyone may yet fall."""
    loaded, record = viewer.loaded, viewer.loaded.record
    is_simultaneous = loaded.system.is_simultaneous(loaded.fight.house)
    of_the_round = (prompt for prompt in record.prompts if not prompt.is_check)
    if is_simultaneous and any(p.is_roll or p.after_roll for p in of_the_round):
        return False
    knows_of_more = (viewer.is_gm or record.goes_on) and not loaded.step.ended
    return loaded.fight.decided if knows_of_more else loaded.fight.seems_decided


def _to_act(viewer: Viewer) -> Iterator[int]:
    """Of those in sight. A hidden foe holds his turn until he is sprung."""
    fight = viewer.loaded.fight
    for place, fighter in enumerate(fight.queue or ()):
        if viewer.sees(fighter) and (not place or fight.fighters[fighter].active):
            yield fighter


def condition_of(fighter: AnyFighter, appearance: Appearance) -> TokenCondition:
    if fighter.presence != "present" and not (fighter.presence == "yielded" and fighter.down):
        return fighter.presence
    if fighter.down:
        return "dead" if fighter.dead else "down"
    return "fit" if appearance.harm == Harm.NONE else "hurt"


def _numbers(viewer: Viewer, fighter: AnyFighter, *, brief: bool) -> Numbers:
    if brief:
        return Numbers((), fighter.gauges(), (), ())
    figures = fighter.figures()
    totals = [shown(viewer, total.working, fighter.id) for total in figures.totals]
    notes = [viewer.words(note, fighter.id) for note in figures.notes]
    notes += _powers(viewer, fighter)
    return Numbers(totals, figures.gauges, figures.track, notes, _counters(viewer, fighter))


def _powers(viewer: Viewer, fighter: AnyFighter) -> Iterator[str]:
    for power in fighter.sheet.powers.values():
        name, status = (
            viewer.words(power.name, fighter.id),
            power.status(viewer.loaded.fight, fighter),
        )
        yield f"{name}{status and f' ({status})'}: {what_it_does(power)}"


def _counters(viewer: Viewer, fighter: AnyFighter) -> list[Counter]:
    """The weapon that spends one may be among what a cover name hides."""
    return [
        counter.model_copy(update={"weapon": viewer.words(counter.weapon, fighter.id)})
        for counter in fighter.counters()
    ]


def _effect(effect: Effect, *, sums: bool) -> str:
    notes = effect.modifiers_in_words() if sums and not effect.condition else []
    if effect.turns is not None:
        notes.append(f"{counted(effect.turns, 'turn')} left" if effect.turns else "ending")
    return f"{effect.name} ({', '.join(notes)})" if notes else effect.name
