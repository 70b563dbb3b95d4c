"""A Jorune fighter: his wounds and position, and what follows from them."""

from combat.rules import fight, fighter
from combat.rules.display import Appearance, Figures, Harm, Part
from combat.rules.jorune.arsenal import Arsenal, Means, arsenal_of
from combat.rules.jorune.charts import DISABLING, LEAST_DAMAGE, PENALTIES
from combat.rules.jorune.house_rules import House
from combat.rules.jorune.items import FIST, HELD
from combat.rules.jorune.sheet import MOST_CARRIED, Sheet
from combat.rules.jorune.state import State
from combat.rules.sheets import without
from combat.rules.tables import table

CORNERED = 3
ON_THE_GROUND = 5
BEHIND = 6
BEHIND_WITH_SURPRISE = 10

HARM = {"superficial": Harm.LIGHT, "minor": Harm.LIGHT, "major": Harm.SERIOUS}


class Fighter(fighter.Fighter[Sheet, State, House]):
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
                self.dead |= severity == "death"
            else:
                lasting += PENALTIES[severity]
                if severity == "major" and wound.location not in crippled:
                    crippled += (wound.location,)
        self.hurt = lasting
        """What his lasting wounds take off ATT and DEF."""
        self.crippled = crippled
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
        means = (state.weapon, self.crippled, *gear, house.minimum_strength, house.disarming)
        arsenal: Arsenal | None = arsenals.get(means)
        if arsenal is None:
            arsenal = arsenals[means] = arsenal_of(self.sheet, Means(*means))
        return arsenal

    def hindrances_from_behind(self) -> dict[str, int]:
        """In place of `hindrances`, against the foe who is behind him."""
        terms = dict(self.hindrances)
        if terms.pop("surprised", 0):
            return terms | {"surprised from behind": -BEHIND_WITH_SURPRISE}
        return terms | {"foe behind": -BEHIND}

    def appearance(self) -> Appearance:
        state, held = self.state, self.arsenal.held
        signs = {
            "on the ground": state.on_ground or state.fallen,
            "cornered": state.cornered,
            "surprised": state.surprised,
            **{f"dropped {name}": True for name in state.dropped},
        }
        shown = [] if self.down else [sign for sign, is_so in signs.items() if is_so]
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
        armoured = self.sheet.cover[location].armour > 0
        return Part(location, self.sheet.locations[location], harm, ", ".join(wounds), armoured)

    def figures(self) -> Figures:
        held, cornered = self.arsenal.held, -CORNERED * self.state.cornered
        totals = [
            self.total("ATT", sheet=held.attack, **self.hindrances),
            self.total("DEF", sheet=held.defence, **self.hindrances, cornered=cornered),
            self.total("Damage", sheet=held.damage),
        ]
        notes = [f"Reach {held.reach}"] * self.house.reach
        if self.house.aiming and held.tries:
            notes.append(f"{self.sheet.level(held.weapon).capitalize()}: {held.tries} tries to aim")
        return Figures(totals, notes=notes)

    def stray_wounds(self) -> list[str]:
        return [w.location for w in self.state.wounds if w.location not in self.sheet.cover]

    def lasting_harm(self) -> int:
        return sum(LEAST_DAMAGE[wound.severity] for wound in self.state.lasting_wounds())

    def lasting(self) -> tuple[Sheet, State]:
        sheet = self.sheet if self.sheet.creature else self._with_what_he_has()
        return sheet, State(self.state.lasting_wounds())

    def _with_what_he_has(self) -> Sheet:
        """He picks up what he dropped, unless he ran, and goes back to his usual weapon."""
        sheet, state = self.sheet, self.state
        gone = [*state.lost, *(state.dropped if self.presence == "fled" else ())]
        gear = without([sheet.weapon, *sheet.carried, *state.taken], *gone)
        weapon = sheet.weapon if sheet.weapon in gear else FIST
        carried = without(gear, weapon.name)
        if weapon.grip not in HELD and self.arsenal.armed:
            weapon = self.arsenal.held.weapon
            carried = without(carried, weapon.name)
        return sheet.changed(weapon=weapon, carried=carried[:MOST_CARRIED])


Fight = fight.Fight[Fighter, House]
Table = table.Table[Fighter, House]
