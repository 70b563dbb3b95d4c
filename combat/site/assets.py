"""Keeps hashed, compressed copies of the static files in the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / "collected"
    fingerprint = _fingerprint()
    if not (stamp.exists() and stamp.read_text() == fingerprint):
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    sources = {
        name: storage.path(name) for finder in get_finders() for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
