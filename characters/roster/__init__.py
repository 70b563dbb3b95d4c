"""Characters and the bestiary: their sheets, what they carry, and their lasting wounds."""
