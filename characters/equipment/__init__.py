"""A campaign’s armoury."""
