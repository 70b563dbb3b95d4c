"""The rules of every system, and the kernel that runs them. Pure Python: no Django in here."""
