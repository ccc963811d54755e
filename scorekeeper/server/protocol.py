"""ASGI's types, and a response that is held whole."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    changed_games: frozenset[int] = frozenset()  # those that the request wrote to

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def refusal(status: int, reason: str) -> Response:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    return Response(status, headers, f"{reason}\n".encode())
