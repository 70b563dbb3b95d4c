"""Places and ways: who can go where, and reach whom."""
