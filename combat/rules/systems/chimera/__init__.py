"""Chimera 2.0, by Erin Smale: turns, and wounds with a severity in place of hit points."""
