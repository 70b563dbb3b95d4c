"""Every system that a campaign can use."""

from combat.rules.chimera.system import Chimera
from combat.rules.jorune.system import Jorune
from combat.rules.stance.system import Stance
from combat.rules.system import AnySystem
from combat.rules.therion.system import Therion
from combat.rules.wheel.system import Wheel

_ALL: list[AnySystem] = [
    Jorune(),
    Wheel(),
    Stance(),
    Chimera(),
    Therion(),
]
SYSTEMS = {system.key: system for system in _ALL}
