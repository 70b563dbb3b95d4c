"""Odds, forecasts and comparing rules."""
