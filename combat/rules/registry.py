"""Every system that a campaign can use."""

from combat.rules.chimera.system import Chimera
from combat.rules.jorune.system import Jorune
from combat.rules.stance.system import Stance
from combat.rules.system import AnySystem
from combat.rules.therion.system import Therion
from combat.rules.wheel.system import Wheel

SYSTEMS: dict[str, AnySystem] = {
    system.key: system
    for system in [
        Jorune(),
        Wheel(),
        Stance(),
        Chimera(),
        Therion(),
    ]
}
