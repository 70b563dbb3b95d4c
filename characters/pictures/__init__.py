"""Portraits, maps and emblems."""
