"""A function's answers, kept in a dict. A subscript is quicker than a call to `lru_cache`."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Lookup(dict[Key, Answer]):
    """When it holds `limit` answers, it forgets them all."""

    __slots__ = ("_find", "_limit")

    def __init__(self, find: Callable[[Key], Answer], limit: int) -> None:
        self._find, self._limit = find, limit

    def __missing__(self, key: Key) -> Answer:
        if len(self) >= self._limit:
            self.clear()
        answer = self[key] = self._find(key)
        return answer
