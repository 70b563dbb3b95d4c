"""Deleting a campaign, a character, an item or an encounter, and taking that back."""
