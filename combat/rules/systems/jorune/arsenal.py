"""What a fighter can fight with, given his gear and the limbs that he can still use."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from combat.rules import Explained, without
from combat.rules.systems.jorune.charts import ARMS, LEGS, OTHER, Side, Stance
from combat.rules.systems.jorune.creatures import Creature, location_key
from combat.rules.systems.jorune.items import (
    DISARM,
    HELD,
    KICK,
    ONE_HANDED,
    TWO_HANDED,
    Shield,
    Weapon,
)
from combat.rules.systems.jorune.sheet import TRIES, Sheet, modifier_of

OTHER_HAND = 3
EVASION = 10
"""In place of skill and weapon, against missiles. A rank of 10 or 11 hits about half the time."""

_WORTH = attrgetter("worth")
_ANY_STANCE: tuple[Stance, ...] = ("face_on", "weapon_arm_near", "off_arm_near")
STANCES_BY_GRIP: dict[str, tuple[Stance, ...]] = {
    "one_hand": ("face_on", "weapon_arm_near"),
    "two_hands": ("face_on", "off_arm_near"),
    "pole": ("off_arm_near",),
}


@dataclass(slots=True)
class WeaponProfile:
    """One fighter's figures with one weapon."""

    weapon: Weapon
    attack: Explained
    defence: Explained
    evasion: Explained
    """His DEF against missiles."""
    damage: Explained
    stances: tuple[Stance, ...]
    """The default comes first."""
    tries: int
    hand: Side
    """The side on which he holds it."""
    shield: Shield | None = None
    name: str = field(init=False)
    reach: int = field(init=False)
    range: int = field(init=False)
    """In paces. It is 0 for melee."""
    wounds: bool = field(init=False)
    worth: int = field(init=False)

    def __post_init__(self) -> None:
        self.name, self.range = self.weapon.name, self.weapon.range or 0
        self.reach = 0 if self.range else self.weapon.reach
        self.wounds = self.weapon.grip != "disarm"
        self.worth = self.attack + self.defence + self.damage


class Means(NamedTuple):
    """All that an arsenal depends on, beside the sheet."""

    in_hand: str
    changed_hands: bool
    crippled: tuple[str, ...]
    empty: tuple[str, ...]
    """The weapons, casefolded, that he has nothing left to shoot or throw with."""
    dropped: tuple[str, ...]
    lost: tuple[str, ...]
    taken: tuple[Weapon, ...]
    minimum_strength: bool
    disarming: bool
    other_hand: bool


@dataclass(slots=True)
class Arsenal:
    profiles: dict[str, WeaponProfile]
    """What he can attack with, by name. The badly maimed may have nothing."""
    held: WeaponProfile
    favourite: WeaponProfile
    """What his sheet has him wield, or failing that his best."""
    recoverable: Weapon | None = None
    at_hand: tuple[Weapon, ...] = ()
    """All that he holds or carries, whether or not he can use it."""
    missile: WeaponProfile | None = field(init=False)
    """His favourite if it is one, or else his best."""
    for_melee: WeaponProfile = field(init=False)
    """His favourite unless it is a missile, and he has something better for the purpose."""

    def __post_init__(self) -> None:
        favourite, harmful = self.favourite, [p for p in self.profiles.values() if p.wounds]
        missile = max((p for p in harmful if p.range), key=_WORTH, default=None)
        melee = max((p for p in harmful if not p.range), key=_WORTH, default=favourite)
        self.missile, self.for_melee = (
            (favourite, melee) if favourite.range else (missile, favourite)
        )

    @property
    def armed(self) -> bool:
        return self.held.weapon.grip in HELD

    def profile(self, name: str) -> WeaponProfile:
        """The weapon of that name if he can use it, and otherwise what he holds."""
        return self.profiles.get(name) or self.held


def arsenal_of(sheet: Sheet, means: Means) -> Arsenal:
    if sheet.creature:
        return _creature_arsenal(sheet, sheet.creature, means)
    carried = [item for item in sheet.carried if isinstance(item, Weapon)]
    wielded, fist, kick = sheet.wielded, sheet.fist, sheet.own(KICK)
    owned = without([wielded, *carried, *means.taken], *means.lost)
    at_hand = tuple(without(owned, *means.dropped))
    usable: dict[str, Weapon] = {}
    for weapon in (*at_hand, fist, kick, sheet.own(DISARM)):
        if _can_use(sheet, weapon, means):
            usable.setdefault(weapon.name, weapon)
    bare = fist if fist.name in usable else kick
    held = usable.get(means.in_hand or wielded.name, bare)
    if _in_other_hand(sheet, held, means) and not means.changed_hands:
        held = bare
    profiles = {name: _profile(sheet, weapon, held, means) for name, weapon in usable.items()}
    in_hand = profiles.get(held.name) or _profile(sheet, held, held, means)
    harmful = [profile for profile in profiles.values() if profile.wounds]
    best = max(harmful, key=_WORTH, default=in_hand)
    usual = best if _in_other_hand(sheet, wielded, means) else profiles.get(wielded.name)
    if wielded == fist and held.grip in HELD:
        usual = in_hand
    fallen = (w for w in owned if w.name in means.dropped and _can_use(sheet, w, means))
    return Arsenal(profiles, in_hand, usual or best, next(fallen, None), at_hand)


def _in_other_hand(sheet: Sheet, weapon: Weapon, means: Means) -> bool:
    return weapon.grip in ONE_HANDED and sheet.weapon_arm in means.crippled


def _can_use(sheet: Sheet, weapon: Weapon, means: Means) -> bool:
    if weapon.name.casefold() in means.empty:
        return False
    arms = [arm for arm in ARMS if arm not in means.crippled]
    match weapon.grip:
        case "natural":
            return True
        case "fist":
            return bool(arms)
        case "kick":
            return any(leg not in means.crippled for leg in LEGS)
        case "one_hand" | "thikes":
            return bool(arms) if means.other_hand else sheet.weapon_arm in arms
        case _:
            return len(arms) == len(ARMS) and (weapon.grip != "disarm" or means.disarming)


def _profile(sheet: Sheet, weapon: Weapon, held: Weapon, means: Means) -> WeaponProfile:
    in_hands = held if weapon.grip == "kick" else weapon
    changed = _in_other_hand(sheet, in_hands, means)
    no_hand = changed or in_hands.grip in TWO_HANDED or weapon.grip == "disarm"
    shield = None if no_hand or f"{OTHER[sheet.handed]}_arm" in means.crippled else sheet.shield
    strength, agility = modifier_of(sheet.strength), modifier_of(sheet.agility)
    too_weak = max(0, weapon.minimum_strength - sheet.strength) if means.minimum_strength else 0

    def figure(label: str, skilled_in: Weapon, of_weapon: int, of_shield: int) -> Explained:
        return sheet.total(
            label,
            skill=sheet.rank(skilled_in),
            weapon=of_weapon,
            shield=of_shield,
            Strength=strength,
            Agility=agility,
            too_weak=-too_weak,
            other_hand=-OTHER_HAND if _in_other_hand(sheet, weapon, means) else 0,
        )

    stances = STANCES_BY_GRIP.get(weapon.grip, _ANY_STANCE)
    shielding = shield.defence if shield else 0
    return WeaponProfile(
        weapon,
        figure("ATT", weapon, weapon.attack, shield.attack if shield else 0),
        # Skill in shooting parries nothing.
        figure("DEF", sheet.fist if weapon.range else weapon, weapon.defence, shielding),
        sheet.total("DEF", against_missiles=EVASION, shield=shielding, Agility=agility),
        sheet.total("Damage", weapon=weapon.damage, Strength=strength, race=sheet.size_damage),
        ("off_arm_near",) if shield and weapon.grip == "one_hand" else stances,
        TRIES[sheet.level(weapon)],
        OTHER[sheet.handed] if changed else sheet.handed,
        shield,
    )


def _creature_arsenal(sheet: Sheet, creature: Creature, means: Means) -> Arsenal:
    figures = (
        sheet.total("ATT", fixed=creature.attack),
        sheet.total("DEF", fixed=creature.defence),
        sheet.total("DEF", against_missiles=EVASION),
    )

    def profile(weapon: Weapon) -> WeaponProfile:
        damage, tries = sheet.total("Damage", weapon=weapon.damage), TRIES[sheet.level(weapon)]
        return WeaponProfile(weapon, *figures, damage, ("face_on",), tries, sheet.handed)

    usable = [
        own
        for own in creature.attacks
        if location_key(own.limb) not in means.crippled and own.name.casefold() not in means.empty
    ]
    profiles = {own.name: profile(own.as_weapon()) for own in usable}
    first = profile((usable or creature.attacks)[0].as_weapon())
    return Arsenal(profiles, profiles.get(means.in_hand, first), profiles.get(first.name, first))
