"""A prompt as token ids."""

from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache

from crews.models.formats.base import Marker, Prompt

_LONG = 20_000  # characters


class Tokens:
    """Remembers the parts, as each step renders the same ones again. Of the long ones it keeps only a few."""

    def __init__(self, split: Callable[[str, bool], Iterable[int]]) -> None:
        """`split` takes a text, and whether control tokens count in it."""

        def packed(text: str, control: bool) -> "array[int]":
            return array("i", split(text, control))

        self._short, self._long = lru_cache(256)(packed), lru_cache(4)(packed)

    def __call__(self, prompt: Prompt) -> list[int]:
        tokens: list[int] = []
        for part in filter(None, prompt):
            tokens += (self._long if len(part) > _LONG else self._short)(str(part), isinstance(part, Marker))
        return tokens
