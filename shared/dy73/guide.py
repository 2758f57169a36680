"""DY-73's Guide to Earth, as the server sends it."""

from typing import TypedDict


class GuideEntry(TypedDict):
    id: int  # a later entry has a higher one
    question: str
    answer: str
    name: str  # the answer's author, or its authors joined as in a sentence
    time: float  # in seconds since 1970


class GuidePage(TypedDict):
    entries: list[GuideEntry]  # newest first
    more: bool  # whether there are older ones
    total: int  # in the whole Guide
    full: bool  # whether it has no room for more
