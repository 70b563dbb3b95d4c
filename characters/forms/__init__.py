"""Forms made from what the rules declare. See `declared.DeclaredForm`."""
