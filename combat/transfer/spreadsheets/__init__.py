"""The bestiary and the armoury as spreadsheets, with columns made from the declared models."""
