"""What every operation of the API shares, and those for a campaign’s people and rules."""
