"""The number of the format that is stored and exported, and the upgrades from earlier ones."""
