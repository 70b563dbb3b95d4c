"""The tables that run a system's rules: live, exact, forecast and scripted."""
