"""How DY-73 chooses what to say. The server and the screens both speak through `Speaker`."""

import random
import zlib
from collections.abc import Iterable
from typing import Literal

Mood = Literal["calm", "glad", "sad", "startled", "sly"]


class Lines:
    """Several ways to say one thing. Each is a template for `str.format`."""

    def __init__(self, mood: Mood, *templates: str) -> None:
        self.mood = mood
        self.templates = templates


class Speaker:
    """Picks lines at random, and remembers them so that it never repeats itself."""

    def __init__(self, rng: random.Random, said: Iterable[int] = ()) -> None:
        self.rng = rng
        self.said = set(said)  # hashes, which take less room in the journal than the lines

    def pick(self, lines: Lines, **facts: object) -> str:
        """Return a sentence that has not been said yet, or "" if there is none.

        An unused template is preferred to a used one with new facts in it.
        """
        sentences = [(template, template.format(**facts)) for template in lines.templates]
        # Shuffle before filtering, so that speakers with the same seed mostly pick the same
        # sentence, even if one of them joined late and has said less.
        self.rng.shuffle(sentences)
        unsaid = [each for each in sentences if hash_of(each[1]) not in self.said]
        if not unsaid:
            return ""
        template, sentence = min(unsaid, key=lambda each: hash_of(each[0]) in self.said)
        self.said |= {hash_of(template), hash_of(sentence)}
        return sentence


def hash_of(text: str) -> int:
    """Return what stands for this text among the things that have been said."""
    return zlib.crc32(text.encode())
