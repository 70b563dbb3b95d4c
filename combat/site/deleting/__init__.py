"""Deleting a campaign, a character or an encounter, and taking that back."""
