import logging
import re


class DiscreetFormatter(logging.Formatter):
    """Leaves out the token of any link that lets someone in."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(
            r"/(join|welcome/gm|welcome|screen)/[^/\s]+", r"/\1/[token]", super().format(record)
        )
