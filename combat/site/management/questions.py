"""What the `odds` and `forecast` commands share: a file of questions in, JSON out."""

import json
import sys
from argparse import FileType
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError, CommandParser

from combat.rules.queries.json_input import LARGEST, BadQuestionError

INTERRUPTED = 130
BAR = 30


class QuestionCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def add_arguments(self, parser: CommandParser) -> None:
        about = "JSON with one question or a list of them, or - for standard input"
        parser.add_argument("file", metavar="FILE", type=FileType("rb"), help=about)

    def answer(self, text: bytes, options: dict[str, Any]) -> object:
        raise NotImplementedError

    def handle(self, *args: Any, file: BinaryIO, **options: Any) -> None:
        try:
            with file:
                answer = self.answer(file.read(LARGEST + 1), options)
        except BadQuestionError as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        finally:
            _show(" " * (BAR + 30) + "\r")
        self.stdout.write(json.dumps(answer, indent=2))


def progress(done: int, total: int) -> None:
    _show(f"[{'#' * (BAR * done // total):{BAR}}] {done:,} of {total:,}")


def _show(line: str) -> None:
    if sys.stderr.isatty():
        sys.stderr.write(f"\r{line}")
        sys.stderr.flush()
