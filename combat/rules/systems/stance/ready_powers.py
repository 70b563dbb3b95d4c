"""The catalogue's powers: hymns, curses and feats of arms. All are house."""

from combat.rules import power

# fmt: off
POWERS = (
    power("Healing hymn", heal=2, whom="ally", uses=1),
    power("Paean", condition="Inspired", whom="place_allies", uses=1),
    power("Second wind", heal=2, uses=1),
    power("Steadying word", does="end", condition="Frightened", whom="ally", range=20),
    power("Thunderbolt", harm=3, meets="nothing", range=60, lands="attack", recharge=3),
    power("Earthshaker", does="push", condition="Prone", whom="place_foes", range=20,
          check="Footwork", uses=1),
    power("Evil eye", condition="Frightened", range=20, check="Nerve", difficulty=1, recharge=3),
    power("Sunflash", condition="Blinded", whom="foes", range=20, check="Footwork", uses=1),
    power("Pot of embers", harm=1, meets="nothing", condition="Burning", range=10,
          check="Footwork", uses=2),
    power("Cast net", condition="Held", range=10, lands="attack", uses=1),
    power("Shield bash", when="further", does="push", condition="Prone", check="Toughness",
          recharge=3),
    power("Sweeping blow", harm=3, whom="foes", count=3, lands="attack", recharge=3),
    power("War cry", when="round", condition="Frightened", whom="place_foes", check="Nerve",
          uses=1),
)
# fmt: on
