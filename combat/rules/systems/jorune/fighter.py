"""A Jorune fighter: his wounds and position, and what follows from them."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from combat.rules import Appearance, Explained, Figures, Harm, Part, without
from combat.rules import Fight as BaseFight
from combat.rules import Fighter as BaseFighter
from combat.rules import Table as BaseTable
from combat.rules.systems.jorune.arsenal import Arsenal, Means, arsenal_of
from combat.rules.systems.jorune.charts import DISABLING, LEAST_DAMAGE, PENALTIES
from combat.rules.systems.jorune.house_rules import House
from combat.rules.systems.jorune.items import HELD, Weapon
from combat.rules.systems.jorune.sheet import MOST_CARRIED, Gear, Sheet
from combat.rules.systems.jorune.state import State

CORNERED = 3
ON_THE_GROUND = 5
VIGOUR_LEFT, EDGE_LEFT = 0.76, 0.7
"""For each point off his ATT and DEF."""

HARM = {"superficial": Harm.LIGHT, "minor": Harm.LIGHT, "major": Harm.SERIOUS}


class Packed(NamedTuple):
    sheet: Sheet
    surplus: list[Weapon]
    """What the sheet has no room for. His state keeps it until there is."""


class Fighter(BaseFighter[Sheet, State, House]):
    def assess(self) -> None:
        state = self.state
        lasting = grazes = 0
        crippled: tuple[str, ...] = ()
        self.down = self.dead = False
        for wound in state.wounds:
            severity = wound.severity
            if severity == "superficial":
                grazes += PENALTIES[severity]
            elif severity in DISABLING:
                self.down = True
                self.dead = self.dead or severity == "death"
            else:
                lasting += PENALTIES[severity]
                if severity == "major" and wound.location not in crippled:
                    crippled += (wound.location,)
        self.hurt = lasting
        """What his lasting wounds take off ATT and DEF."""
        self.crippled = crippled
        self.lame = bool(crippled and self.sheet.legs and self.sheet.legs.issubset(crippled))
        """Whether he has no leg left to move on."""
        self.rooted = self.lame or bool(self.effects and not self.may_move)
        self.can_back_up = not (self.rooted or state.cornered)
        self.in_danger = self.down and not (self.dead or state.saved)
        self.shaken = bool(grazes or state.surprised or state.fallen or state.just_taken)
        """Whether anything about him wears off with the round."""
        hindrances = self.hindrances = {"wounds": -lasting - grazes} if lasting or grazes else {}
        if state.on_ground or state.fallen:
            hindrances["on the ground"] = -ON_THE_GROUND
        if state.surprised:
            hindrances["surprised"] = -state.surprised
        self.hindered = sum(hindrances.values())
        self.arsenal = self._arsenal()

    def _arsenal(self) -> Arsenal:
        state, house, arsenals = self.state, self.house, self.sheet.arsenals
        gear = tuple(state.dropped), tuple(state.lost), tuple(state.taken)
        switches = house.minimum_strength, house.disarming, house.other_hand
        empty = self._empty_weapons() if self.sheet.counters else ()
        body = state.weapon, state.changed_hands, self.crippled, empty
        means = body + gear + switches
        arsenal: Arsenal | None = arsenals.get(means)
        if arsenal is None:
            arsenal = arsenals[means] = arsenal_of(self.sheet, Means(*means))
        return arsenal

    def _empty_weapons(self) -> tuple[str, ...]:
        named = [counter.weapon for counter in self.sheet.counters]
        return tuple([weapon.casefold() for weapon in named if not self.can_use(weapon)])

    @property
    def vigour(self) -> float:
        return VIGOUR_LEFT**self.hurt

    @property
    def edge(self) -> float:
        return EDGE_LEFT**self.hurt

    @property
    def can_flee(self) -> bool:
        return self.can_back_up

    @property
    def pace(self) -> int:
        pace = super().pace
        if not self.crippled or self.sheet.legs.isdisjoint(self.crippled) or self.rides:
            return pace
        return 0 if self.lame else ceil(pace / 2)

    @property
    def range(self) -> int:
        return self.arsenal.held.range

    @property
    def weapon_arm(self) -> str:
        """The one with which he is fighting now."""
        return f"{self.arsenal.held.hand}_arm"

    def appearance(self) -> Appearance:
        state, held = self.state, self.arsenal.held
        signs = {
            "on the ground": state.on_ground or state.fallen,
            "cornered": state.cornered,
            "surprised": state.surprised,
            **{f"dropped {name}": True for name in state.dropped},
        }
        if self.down:
            signs = {"life in danger": self.in_danger}
        shown = [sign for sign, is_so in signs.items() if is_so]
        holds = f"{held.name}, {held.shield.name}" if held.shield else held.name
        body = [self._part(location) for location in self.sheet.locations]
        return Appearance(*self._health(), holds, shown, body)

    def _health(self) -> tuple[str, Harm]:
        if self.down:
            return "dead" if self.dead else "critically wounded", Harm.GRAVE
        if self.hurt >= PENALTIES["major"]:
            return "badly hurt", Harm.SERIOUS
        if self.state.wounds:
            return "hurt" if self.hurt else "grazed", Harm.LIGHT
        return "unhurt", Harm.NONE

    def _part(self, location: str) -> Part:
        wounds = [wound.severity for wound in self.state.wounds if wound.location == location]
        harm = max((HARM.get(severity, Harm.GRAVE) for severity in wounds), default=Harm.NONE)
        armoured = self.sheet.protection[location].armour > 0
        return Part(location, self.sheet.locations[location], harm, ", ".join(wounds), armoured)

    def defence(self) -> Explained:
        """Against one foe in front, with what he holds."""
        held, cornered = self.arsenal.held, -CORNERED if self.state.cornered else 0
        return self.total("DEF", sheet=held.defence, **self.hindrances, cornered=cornered)

    def figures(self) -> Figures:
        held = self.arsenal.held
        totals = [
            self.total("ATT", sheet=held.attack, **self.hindrances),
            self.defence(),
            self.total("Damage", sheet=held.damage),
        ]
        notes = [f"Reach {held.reach}"] if self.house.reach else []
        if held.range:
            notes = [f"Range: {held.range} paces"]
        if self.house.aiming and held.tries:
            notes.append(f"{self.sheet.level(held.weapon).capitalize()}: {held.tries} tries to aim")
        if self.state.taken and (surplus := self._gear_now().surplus):
            names = ", ".join(weapon.name for weapon in surplus)
            notes.append(f"Also carries, with no room on the sheet: {names}")
        return Figures(totals, notes=notes)

    def stray_wounds(self) -> list[str]:
        return [w.location for w in self.state.wounds if w.location not in self.sheet.protection]

    def lasting_harm(self) -> int:
        return sum(LEAST_DAMAGE[wound.severity] for wound in self.state.lasting_wounds())

    def lasting(self) -> tuple[Sheet, State]:
        sheet, surplus = self._gear_afterwards()
        saved = self.state.saved and self.down
        return sheet, State(self.state.lasting_wounds(), taken=surplus, saved=saved)

    def _gear_afterwards(self) -> Packed:
        """He picks up what he dropped, unless he ran, and goes back to his usual weapon."""
        sheet = self.sheet
        if sheet.creature:
            return Packed(sheet, [])
        gear = self._gear(*(self.state.dropped if self.presence == "fled" else ()))
        weapon = sheet.weapon if sheet.weapon in gear else sheet.fist
        if weapon.grip not in HELD and self.arsenal.armed:
            weapon = self.arsenal.held.weapon
        elif weapon.grip not in HELD and self.arsenal.recoverable in gear:
            weapon = self.arsenal.recoverable or weapon
        return self._wielding(weapon, gear)

    def geared_sheet(self) -> Sheet:
        return self._gear_now().sheet

    def _gear_now(self) -> Packed:
        """What he has dropped is still his, and is among what he carries."""
        if self.sheet.creature:
            return Packed(self.sheet, [])
        gear, state = self._gear(), self.state
        name = state.weapon or self.sheet.wielded.name
        # By name, since a weapon that a wound keeps him from using is still the one that he wields.
        named = (weapon for weapon in self.arsenal.at_hand if weapon.name == name)
        return self._wielding(next(named, self.arsenal.held.weapon), gear)

    def equip(self, sheet: Sheet) -> None:
        state, now = self.state, self._gear_now()
        spare = [item.name for item in sheet.carried]
        # A dropped weapon that the new sheet has in his hand has been picked up.
        state.dropped = list((Counter(state.dropped) & Counter(spare)).elements())
        state.just_taken = state.just_taken and sheet.weapon == self.arsenal.held.weapon
        if sheet.weapon != now.sheet.weapon:
            state.changed_hands = sheet.weapon_arm in self.crippled
        state.weapon, state.lost, state.taken = "", [], now.surplus
        super().equip(sheet)

    def _gear(self, *left_behind: str) -> list[Gear]:
        sheet, state = self.sheet, self.state
        return without([sheet.weapon, *sheet.carried, *state.taken], *state.lost, *left_behind)

    def _wielding(self, weapon: Weapon, gear: list[Gear]) -> Packed:
        sheet = self.sheet
        carried = list(gear)
        # Bare hands are not put away.
        for item in {weapon, *filter(sheet.is_innate, [sheet.weapon])}:
            if item in carried:
                carried.remove(item)
        weapons = [item for item in carried if isinstance(item, Weapon)]
        surplus: list[Weapon] = []
        while len(carried) > MOST_CARRIED:
            surplus.insert(0, weapons.pop())
            carried.remove(surplus[0])
        return Packed(sheet.changed(weapon=weapon, carried=carried), surplus)


Fight = BaseFight[Fighter, House]
Table = BaseTable[Fighter, House]
