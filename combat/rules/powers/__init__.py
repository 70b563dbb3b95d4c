"""Spells, breath, regeneration and the like, as data that every system can play."""
