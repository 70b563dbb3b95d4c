"""A running fight: playing it, directing it, and the steps that record it."""
