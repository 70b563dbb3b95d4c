"""Writing a file so that it appears whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

UNFINISHED = ".unfinished-"


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file, which is removed afterwards with whatever SQLite has put beside it."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder) as scratch:
        file = Path(scratch, "draft")
        file.touch(mode=0o600)
        yield file


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Close it within the block, since Windows cannot rename an open file."""
    with scratch_file(target.parent) as draft:
        yield draft
        flush_to_disk(draft)
        draft.replace(target)


def flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:  # Windows flushes only what is open for writing.
        os.fsync(file)
