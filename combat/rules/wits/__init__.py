"""Playing a fighter as a beast or with skill, in any system."""
