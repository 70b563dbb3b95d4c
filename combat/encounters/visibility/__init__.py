"""What a viewer may know of a fight, built from an allow-list.

Pages, pushed updates and the API show only what these functions return. Templates decide nothing.
"""
