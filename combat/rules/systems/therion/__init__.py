"""TherionRPG, by The Therion Project: turns, percentile dice, hit points and poison."""
