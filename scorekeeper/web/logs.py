import logging
import re


class WithoutSecrets(logging.Formatter):
    """An address is a key, so it never reaches a log, even in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/[gct]/|\bclub=)[^/&\s]+", r"\1<secret>", super().format(record))
