"""Streamlined hit locations, by Zak H.: turns by Stance, and the defender directs the blow."""
