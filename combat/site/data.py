"""The data folder, which holds the database and the secret key."""

import os
import secrets
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("ROUNDKEEPER_DATA") or platformdirs.user_data_dir("roundkeeper", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the folder, made on first use."""
    path = folder / "secret-key"
    path.touch(mode=0o600)
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()
