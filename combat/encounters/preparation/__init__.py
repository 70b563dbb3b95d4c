"""An encounter before its fight: who is in it, on which side, and how each enters."""
