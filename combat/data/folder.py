"""The data folder, which holds the database and the secret key."""

import os
import secrets
import sys
from pathlib import Path

import platformdirs

from combat.data import relocation
from combat.data.sqlite import DATABASE, is_blank

BACKUPS = "backups"


def data_folder() -> Path:
    folder = Path(os.environ.get("ROUNDKEEPER_DATA") or _usual_folder()).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _usual_folder() -> Path:
    folder = platformdirs.user_data_path("roundkeeper", appauthor=False)
    if sys.platform == "win32":
        return relocation.safe_folder(in_place_of=folder)
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the folder, made on first use."""
    path = folder / "secret-key"
    if is_blank(path):
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
        if any((folder / name).exists() for name in (DATABASE, BACKUPS, "static")):
            sys.stderr.write(
                f"{path} was missing, so a new key has been made and everyone is signed out. "
                "No data is lost: GMs sign in again, and players ask for their seats back. "
                "If you have the old file, put it back and start again before anyone does.\n"
            )
    return path.read_text()
