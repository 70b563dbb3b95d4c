"""What a system is made of: its fighters, sheets, events and attack, and the table."""
