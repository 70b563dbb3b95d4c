"""Plays a live fight out from a prompt or an earlier round, to say who was likely to win."""
