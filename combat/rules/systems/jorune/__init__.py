"""SkyRealms of Jorune, fast combat: a fan variant with one d10 each and graded wounds."""
