"""Every system that a campaign can use."""

from combat.rules.system import AnySystem
from combat.rules.therion.system import Therion
from combat.rules.wheel.system import Wheel

SYSTEMS: dict[str, AnySystem] = {
    system.key: system
    for system in [
        Wheel(),
        Therion(),
    ]
}
