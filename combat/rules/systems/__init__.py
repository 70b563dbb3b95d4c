"""One package for each game. Each imports only from `combat.rules` itself."""
