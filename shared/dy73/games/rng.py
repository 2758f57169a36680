"""A table's random numbers, which can be reproduced from its seed."""

import hashlib
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_WORD = 2**64
_words_of = struct.Struct("<8Q").unpack


class Rng:
    """Random numbers from a keyed BLAKE2b hash of the step's number, its action and a counter.

    Each step and action has its own stream. So a refused action uses no numbers up, and a dice
    expression built to be refused on certain faces reveals nothing about what another would roll.
    """

    def __init__(self, seed: bytes) -> None:
        self._keyed = hashlib.blake2b(key=seed)
        self.begin_step(0, "")

    def begin_step(self, step: int, action: str) -> None:
        self._step = step
        self._action = action
        self._block = 0
        self._words: list[int] = []

    @property
    def has_rolled(self) -> bool:
        """Whether any dice have been rolled in this step."""
        return self._block > 0

    def roll(self, sides: int) -> int:
        fair = _WORD - _WORD % sides  # words from here up would favour the low faces
        while True:
            if not self._words:
                block = self._keyed.copy()
                block.update(f"{self._step} {self._block} {self._action}".encode())
                self._words = [*_words_of(block.digest())]
                self._block += 1
            word = self._words.pop()
            if word < fair:
                return word % sides + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        pile = list(items)
        return [pile.pop(self.roll(len(pile)) - 1) for _ in items]
