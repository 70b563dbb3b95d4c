"""Exact odds, from running a rule over every way that its dice can fall."""
