"""What is kept of a fight: its recap, replay and transcript, its wounds and its loot.

Each function takes a `Viewer` or a member, and returns only what `visibility` lets him know.
"""
