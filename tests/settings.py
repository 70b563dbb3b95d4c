"""The site's settings, with a throwaway data folder and static files that need no collecting."""

import os
import tempfile

from jinja2 import FileSystemBytecodeCache

from tests.plumbing import ON_POSTGRESQL, SHARED_FOLDER

_data = tempfile.TemporaryDirectory(prefix="roundkeeper-tests-")
# Whatever real site this shell is set up for, the tests never touch it.
for _name in [name for name in os.environ if name.startswith("ROUNDKEEPER_")]:
    del os.environ[_name]
os.environ |= {
    "ROUNDKEEPER_DATA": _data.name,
    # tests/plumbing/postgres.py fills in the rest when it has started the server.
    "DATABASE_URL": "postgres:///roundkeeper" if ON_POSTGRESQL else "",
    # Tests tap faster than any person, and all from one address.
    "ROUNDKEEPER_REQUESTS_A_MINUTE": "1000000",
    "ROUNDKEEPER_JOINS_A_MINUTE": "1000000",
}

from combat.site.settings import *  # noqa: E402, F403
from combat.site.settings import TEMPLATES  # noqa: E402

STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(SHARED_FOLDER)
