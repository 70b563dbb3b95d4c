"""The party and the bestiary in the API."""
