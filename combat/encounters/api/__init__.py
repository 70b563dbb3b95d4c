"""Encounters and their fights in the API."""
