"""The site's settings, with a throwaway data folder and static files that need no collecting."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="roundkeeper-tests-")
os.environ["ROUNDKEEPER_DATA"] = _data.name

from combat.site.settings import *  # noqa: E402, F403

STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
