#!/usr/bin/env python
"""The `roundkeeper` command, for running from a checkout."""

from combat.site.cli import main

if __name__ == "__main__":
    main()
