"""The ASGI application."""

import gc
import os
import sys
from importlib import import_module

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
django.setup(set_prefix=False)

from combat.encounters.live.streams import with_streams  # noqa: E402
from combat.site.handler import PooledHandler  # noqa: E402

application = with_streams(PooledHandler())

# A full collection would otherwise look through all of the code, and stall a tap for 50 ms.
import_module("combat.site.urls")
gc.collect()
gc.freeze()
gc.set_threshold(20_000)  # Most of what a request makes is gone by its end, with no collection.
# A tap gives up the interpreter at each query. Beside a busy thread, it would wait 5 ms each time.
sys.setswitchinterval(0.0005)
