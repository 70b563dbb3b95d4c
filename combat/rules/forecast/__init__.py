"""Playing a whole fight many times over, by tactics and seeded dice."""
