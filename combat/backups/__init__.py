"""Backups. On either database a backup is a SQLite file, so it can be restored into either."""
