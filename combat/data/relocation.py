"""Keeps Windows' data folder out of %LOCALAPPDATA%, where release 0.2.0 had it.

Python from the Microsoft Store redirects that into its own package, which uninstalling deletes.
"""

import shutil
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from combat.data.sqlite import DATABASE, campaigns_in, is_in_use
from combat.data.whole_files import flush_to_disk

REDIRECTED = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


def safe_folder(in_place_of: Path) -> Path:
    """On first use it gets a copy of the old folder, which is left as it is."""
    folder = Path.home() / "roundkeeper-data"
    if not _has_files(folder) and (old := _old_folders(in_place_of)):
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if not _has_files(folder):  # Another command may have done it meanwhile.
                _copy(old[0], folder)
                _announce(old, folder)
    return folder


def _has_files(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())


def _old_folders(plain: Path) -> list[Path]:
    """The likeliest first. Each version of the Store's Python had its own."""
    places = [plain, *plain.parent.glob(f"{REDIRECTED}/{plain.name}")]
    return sorted({each.resolve() for each in places if _has_files(each)}, key=_worth, reverse=True)


def _worth(folder: Path) -> tuple[bool, float]:
    files = [file.stat() for file in (folder / DATABASE, *folder.glob("*-wal")) if file.exists()]
    # Reading a database can leave an empty -wal, which is no sign of play.
    last_played = max((file.st_mtime for file in files if file.st_size), default=0)
    return campaigns_in(folder / DATABASE) > 0, last_played


def _copy(old: Path, new: Path) -> None:
    """The new folder appears by one rename, so an interrupted copy is just begun again."""
    if (old / DATABASE).exists() and is_in_use(old / DATABASE):
        raise ImproperlyConfigured(f"Its data must move from {old}. Stop the Roundkeeper there.")
    draft = new.with_name(f"{new.name}.unfinished")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    remade = shutil.ignore_patterns("static", "*-shm")
    shutil.copytree(old, draft, ignore=remade, copy_function=_copy_file, dirs_exist_ok=True)
    if new.exists():
        new.rmdir()
    draft.rename(new)


def _copy_file(source: str, target: str) -> None:
    shutil.copyfile(source, target)
    flush_to_disk(Path(target))
    shutil.copystat(source, target)


def _announce(old: list[Path], new: Path) -> None:
    copied, *others = old
    sys.stderr.write(f"The data is now in {new}. It was copied from {copied}, now unused.\n")
    for other in others:
        sys.stderr.write(f"There is other data in {other}. To use it, set ROUNDKEEPER_DATA.\n")
