"""Who is at the table, and what they carry."""
