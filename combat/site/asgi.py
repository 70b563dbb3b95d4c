"""The ASGI application."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
django.setup(set_prefix=False)

from combat.site.handler import PooledHandler  # noqa: E402

application = PooledHandler()
