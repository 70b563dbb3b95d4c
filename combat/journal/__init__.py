"""A campaign's journal. It stores only the GM's notes, and reads the rest where that is kept."""
