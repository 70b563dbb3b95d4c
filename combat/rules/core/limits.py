"""How large a fight can be, wherever it is prepared, played, imported or forecast."""

MOST_FIGHTERS = 200
MOST_SIDES = 12
LONGEST_NARRATION = 500
