import logging
import re


class WithoutSecrets(logging.Formatter):
    """A game's address is its key, so it never reaches a log, even in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"/g/[^/\s]+", "/g/<secret>", super().format(record))
