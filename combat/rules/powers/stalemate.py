"""Whether powers could break what would otherwise be a stalemate."""

from combat.rules.core.fight import Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.power import Power
from combat.rules.powers.using import lands_on


def powers_can_hurt(attacker: AnyFighter, defender: AnyFighter, paces: int = 0) -> bool:
    """From that range and with any luck, once he has laid all that he can on the two of them."""
    if not attacker.sheet.powers:
        return False
    table = BranchingTable(Fight.between(attacker, defender), [attacker, defender])
    duel, system = table.fight, attacker.system
    me, foe = duel.fighters[attacker.id], duel.fighters[defender.id]
    powers: list[Power] = [
        power
        for power in me.sheet.powers.values()
        if power.when not in ("hit", "fall") and (power.range >= paces or not power.is_hostile)
        if power.cost == "recharge" or power.is_ready(duel, me)
    ]
    laying = [power for power in powers if power.lays and power.does != "harm"]
    for power in laying:
        power.lay(table, me, foe if power.is_hostile else me)
    if laying and (any(c.harm for c in foe.conditions) or (not paces and system.can_hurt(me, foe))):
        return True
    return any(
        outcome.wound
        for power in powers
        if power.does == "harm"
        for outcome, _ in ExactTable(duel, {}).distribution(lands_on, me, power, foe).outcomes
    )
