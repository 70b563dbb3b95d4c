"""The site's settings, less the slow hashing and compiling that each test's server would repeat."""

from django.conf import global_settings
from jinja2 import FileSystemBytecodeCache

from combat.site.settings import *  # noqa: F403
from combat.site.settings import TEMPLATES
from tests.plumbing import SHARED_FOLDER

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    *global_settings.PASSWORD_HASHERS,
]
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(SHARED_FOLDER)
