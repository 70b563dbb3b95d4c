"""What rules ask of a fighter, and the data that a page or a script is shown for it."""
