"""What the Guide to Earth costs the server when it is nearly full, measured on a real journal."""

import statistics
import time
from contextlib import closing
from pathlib import Path
from typing import cast

from dy73.games.earthling import ANSWER, MAX_ANSWER, ROUNDS, Earthling
from dy73.notices import CLOCK, TICK
from dy73_server.games.earthling.quizmaster import learn_and_ask
from dy73_server.limits import GUIDE_ENTRIES
from dy73_server.store.guide import PAGE_ENTRIES, Guide
from dy73_server.store.transaction import Transaction
from opponents.seeded import begun

GAMES = 100  # enough to ask every question, and to come round again
SMALL = 2 * PAGE_ENTRIES
NEARLY_FULL = GUIDE_ENTRIES - GAMES * ROUNDS
NAMES = [f"Player {number}" for number in range(1, 13)]
READINGS = 500


def journal_with(path: Path, entries: int) -> Path:
    """Make a journal whose Guide has this many entries, each with the longest answer allowed."""
    with closing(Transaction(str(path))) as journal:
        guide = Guide(journal)
        for _ in range(entries):
            guide.add("I have found a sock. What is it for?", "a" * MAX_ANSWER, "Ada")
        journal.commit()
    return path


def between_rounds(path: Path) -> list[float]:
    """Return the CPU milliseconds of each time that DY-73 learns an answer or picks a question."""
    times = []
    with closing(Transaction(str(path))) as journal:
        guide = Guide(journal)
        for number in range(GAMES):
            play = begun(Earthling, len(NAMES), {}, number)
            game = cast(Earthling, play.game)
            while True:
                began = time.thread_time()
                question = learn_and_ask(game, play.latest[3], NAMES, guide)
                times.append((time.thread_time() - began) * 1000)
                journal.commit()
                if question is None:
                    break
                play.take(CLOCK, question)
                play.take(0, f"{ANSWER} keeping a foot company")
                play.take(CLOCK, TICK)
                play.take(1, game.actions(1)[0])
                play.take(CLOCK, TICK)
    return times


def page_milliseconds(*paths: Path) -> dict[str, list[float]]:
    """Return the median CPU time to read the newest page of each Guide, and the oldest.

    The journals take turns, so that a change in the machine's speed affects them alike.
    """
    journals = [Transaction(str(path)) for path in paths]
    medians = {}
    for page, before in (("newest", None), ("oldest", PAGE_ENTRIES + 1)):
        runs = [[_reading(Guide(journal), before) for journal in journals] for _ in range(READINGS)]
        medians[page] = [statistics.median(times) for times in zip(*runs, strict=True)]
    for journal in journals:
        journal.close()
    return medians


def _reading(guide: Guide, before: int | None) -> float:
    began = time.thread_time()
    guide.page(before)
    return (time.thread_time() - began) * 1000
