"""The data folder: where it is, and the files in it."""
