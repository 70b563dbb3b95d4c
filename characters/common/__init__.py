"""Plumbing that every app shares: requests, soft deletion, names, dates and API shapes."""
