"""The catalogue's powers: weaves of the One Power, and sword forms. All are house."""

from combat.rules import power

# fmt: off
POWERS = (
    power("Healing weave", heal=40, whom="ally", uses=2),
    power("Fireball", harm=35, range=60, check="Agility", difficulty=1, recharge=2),
    power("Lightning", harm=30, meets="nothing", whom="foes", range=100, check="Agility",
          recharge=3),
    power("Erupting earth", harm=25, condition="Prone", whom="place_foes", range=60,
          check="Agility", uses=1),
    power("Club of Air", harm=20, range=30),
    power("Bonds of Air", condition="Held", range=30, check="Strength", difficulty=1, recharge=3),
    power("Gale", does="push", condition="Prone", whom="place_foes", range=30, check="Strength",
          uses=1),
    power("Blinding light", condition="Blinded", whom="foes", count=3, range=30, check="Will",
          uses=1),
    power("Kindle", harm=10, meets="nothing", condition="Burning", range=30, check="Agility",
          uses=2),
    power("Compulsion", condition="Stunned", range=10, check="Will", difficulty=1, recharge=4),
    power("Cut the weave", does="end", condition="Held", whom="ally", range=30),
    power("Balefire", harm=150, meets="nothing", range=100, check="Agility", uses=1),
    power("The flame and the void", when="round", condition="Inspired", whom="self", uses=1),
    power("Returning cut", when="further", harm=25, lands="attack", recharge=2),
)
# fmt: on
