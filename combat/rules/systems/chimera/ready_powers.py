"""The catalogue's powers: spells, prayers and feats of arms. All are house."""

from combat.rules import power

# fmt: off
POWERS = (
    power("Healing prayer", heal=2, whom="ally", uses=1),
    power("Blessing", condition="Inspired", whom="place_allies", uses=1),
    power("Take heart", does="end", condition="Frightened", whom="ally", range=20),
    power("Smite", when="hit", harm=1, meets="nothing", uses=2),
    power("Witch dart", harm=5, meets="body", range=60, uses=3),
    power("Ball of fire", harm=9, whom="place", range=60, check="DEX", uses=1),
    power("Forked lightning", harm=7, meets="body", whom="foes", range=40, check="DEX",
          recharge=3),
    power("Slumber", condition="Stunned", rounds=2, whom="foes", range=20, check="WIL", uses=1),
    power("Grasping roots", condition="Held", whom="place_foes", range=40, check="STR", uses=1),
    power("Dazzle", condition="Blinded", range=20, check="CON", recharge=3),
    power("Dread", condition="Terrified", rounds=2, range=20, check="WIL", uses=1),
    power("Cleave", when="further", harm=7, lands="attack", recharge=2),
    power("Second wind", heal=2, uses=1),
)
# fmt: on
