"""Campaigns, characters, bestiaries and armouries, to and from files."""
