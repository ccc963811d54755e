"""ASGI's vocabulary, and whole answers in it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def refusal(status: int, reason: str) -> Answer:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    return Answer(status, headers, f"{reason}\n".encode())


async def refuse(send: Send, status: int, reason: str) -> None:
    await refusal(status, reason).send(send)
