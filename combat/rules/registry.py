"""Every system that a campaign can use."""

from combat.rules.core.system import AnySystem
from combat.rules.systems.chimera.system import Chimera
from combat.rules.systems.jorune.system import Jorune
from combat.rules.systems.own.system import OwnGame
from combat.rules.systems.stance.system import Stance
from combat.rules.systems.therion.system import Therion
from combat.rules.systems.wheel.system import Wheel

_ALL: list[AnySystem] = [
    Jorune(),
    Wheel(),
    Stance(),
    Chimera(),
    Therion(),
    OwnGame(),
]
SYSTEMS = {system.key: system for system in _ALL}
