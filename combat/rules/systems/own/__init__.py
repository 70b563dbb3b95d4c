"""Your own game: a system that its GM sets up on the page of house rules."""
