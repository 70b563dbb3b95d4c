"""The ASGI application."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
django.setup(set_prefix=False)

from combat.encounters.live.streams import with_streams  # noqa: E402
from combat.site.handler import PooledHandler  # noqa: E402

application = with_streams(PooledHandler())
