"""What a fighter can declare, beside the actions of every system, and how he readies himself."""

from combat.rules import Action, Option
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.events import PlaysForTime, Recovers, Wields
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.items import HELD
from combat.rules.systems.jorune.reach import LONG, can_attack, can_recover, kept_range
from combat.rules.systems.jorune.round_state import Declaration, can_play_for_time


class MakeAttack(Action):
    key = "attack"
    label = "Attack"
    means = "weapon"

    def choices(self, me: Fighter) -> dict[str, str]:
        return dict.fromkeys(me.arsenal.profiles, "")

    def targets(self, fight: Fight, me: Fighter, means: str) -> list[Fighter]:
        return fight.foes(me, self.range(me, means))

    def range(self, me: Fighter, means: str) -> int:
        return me.arsenal.profile(means).range

    def is_offered(self, fight: Fight, me: Fighter) -> bool:
        ranges = {profile.range for profile in me.arsenal.profiles.values()}
        return any(can_attack(fight, me, foe) for paces in ranges for foe in fight.foes(me, paces))

    def option(self, me: Fighter) -> Option:
        # With a weapon on the ground, last round's attack is no guide to this round.
        return Option(self.key, self.label, once=bool(me.arsenal.recoverable))

    def perform(self, table: Table, me: Fighter, choice: Declaration) -> None:
        ready_weapon(table, me, choice)


class Recover(Action):
    key = "recover"
    note = "Unarmed this round, at −5 ATT and DEF"

    def is_offered(self, fight: Fight, me: Fighter) -> bool:
        return can_recover(fight, me)

    def option(self, me: Fighter) -> Option:
        fallen = me.arsenal.recoverable
        return Option(self.key, f"Pick up the {fallen.name if fallen else 'weapon'}", self.note)

    def perform(self, table: Table, me: Fighter, choice: Declaration) -> None:
        if me.arsenal.armed:
            table.tell(Wields(me.id, me.sheet.fist.name))

    @staticmethod
    def finish(table: Table, me: Fighter) -> None:
        if me.arsenal.recoverable:
            table.tell(Recovers(me.id, me.arsenal.recoverable.name))


class PlayForTime(Action):
    key = "play_for_time"
    label = "Play for time"
    note = "No attack; double weapon DEF"

    def is_offered(self, fight: Fight, me: Fighter) -> bool:
        profiles = me.arsenal.profiles.values()
        # On a field, a foe may charge from further off than he could himself.
        foes = fight.foes_in_sight(me) if fight.field else fight.foes(me)
        return bool(foes) and any(can_play_for_time(me, profile) for profile in profiles)

    def perform(self, table: Table, me: Fighter, choice: Declaration) -> None:
        ready_weapon(table, me, choice)
        table.tell(PlaysForTime(me.id))


def ready_weapon(table: Table, me: Fighter, declared: Declaration) -> None:
    arsenal = me.arsenal
    if declared.weapon == arsenal.held.name:
        return
    profile = arsenal.profiles.get(declared.weapon)
    if profile and not _keeps_hold(table, me, profile, declared.target):
        drawn = profile.weapon.grip in HELD
        stowed = arsenal.held.name if arsenal.armed and not drawn else ""
        table.tell(Wields(me.id, profile.name, drawn, stowed))


def _keeps_hold(table: Table, me: Fighter, profile: WeaponProfile, target: int) -> bool:
    """He kicks with his weapon in hand, and frees just one hand to punch a foe inside his spear."""
    if profile.weapon.grip != "fist":
        return profile.weapon.grip == "kick"
    foe = table.fight.fighters.get(target, me)
    return me.house.reach and me.arsenal.held.reach == LONG and kept_range(me, foe) == 0
