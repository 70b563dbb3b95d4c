"""The catalogue's powers: dyshas, limilates and Earth-tec. All are house."""

from combat.rules import power

MINOR, MAJOR, CRITICAL = 2, 3, 4

# fmt: off
POWERS = (
    power("Lightning dysha", harm=MAJOR, range=40, lands="attack", recharge=2),
    power("Frost dysha", harm=MINOR, meets="nothing", range=30, check="Agility", recharge=2),
    power("Bursting orb", harm=MAJOR, whom="place_foes", range=30, check="Agility", uses=1),
    power("Searing touch", harm=MINOR, meets="nothing", condition="Burning", lands="attack",
          uses=2),
    power("Stiffening bolt", condition="Stunned", range=30, check="Strength", recharge=3),
    power("Flash orb", condition="Blinded", whom="foes", count=3, range=20, check="Agility",
          uses=1),
    power("Shoving orb", does="push", condition="Prone", range=20, check="Strength", recharge=3),
    power("Binding dysha", condition="Held", range=20, check="Strength", uses=2),
    power("Unweaving", does="end", condition="Held", whom="ally", range=20),
    power("Mending dysha", heal=2, whom="ally", uses=2),
    power("Healing limilate", heal=1, whom="ally", uses=1),
    power("Rousing limilate", condition="Inspired", whom="self", uses=1),
    power("Earth-tec blaster", harm=CRITICAL, range=60, lands="attack", uses=3),
)
# fmt: on
