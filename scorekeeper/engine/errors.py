"""The errors for illegal play and for unreadable input. Each carries a sentence to show users."""

from scorekeeper.engine.wording import Text


class ScorekeeperError(Exception):
    def __init__(self, reason: Text) -> None:
        super().__init__()
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


class Refusal(ScorekeeperError):
    """An entry that the rules do not allow. The codes are listed in docs/formats.md."""

    def __init__(self, code: str, reason: Text) -> None:
        super().__init__(reason)
        self.code = code


class Unreadable(ScorekeeperError):
    """Rules, players or a file that cannot be understood. `field` names the setting at fault."""

    def __init__(self, reason: Text, field: str | None = None) -> None:
        super().__init__(reason)
        self.field = field
