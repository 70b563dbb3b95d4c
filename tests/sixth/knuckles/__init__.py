"""Knuckles: a tiny system that proves docs/adding-a-system.md. Three bruises and you are out."""
