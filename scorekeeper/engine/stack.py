"""An immutable stack, so that every earlier state of a long game can be kept without copying."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Stack(Generic[T]):
    """An empty stack is None."""

    top: T
    rest: "Stack[T] | None"


def newest_first(stack: Stack[T] | None) -> Iterator[T]:
    while stack:
        yield stack.top
        stack = stack.rest


def oldest_first(stack: Stack[T] | None) -> list[T]:
    return list(newest_first(stack))[::-1]
