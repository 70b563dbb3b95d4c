"""Wheel of Time, a fan game: all act at once, splitting a skill between attack and defence."""
