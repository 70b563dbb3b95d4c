"""Preparing and running fights, their history, what each viewer sees, and live updates."""
