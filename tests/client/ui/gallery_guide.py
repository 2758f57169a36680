"""The Guide to Earth: empty, well filled, and full of the longest entries."""

from dy73.text import MAX_NAME, join_names
from dy73_client.ui.screens.guide.reading import GuideScreen
from dy73_server.limits import GUIDE_ENTRIES

TWELVE_NAMES = join_names([f"{letter}olfeschlegelsteinhausen" for letter in "WMBDG" * 3][:12])
LONGEST_QUESTION = (
    f"{'李' * MAX_NAME} is moving in on my street with one suitcase. "
    "What should I warn all my neighbours about?"
)
ORDINARY = [
    ("What is a shoe for?", "hiding from the other shoe", "Bo"),
    ("Why do you keep a small wolf in the house?", "He knows what he did.", "Ada and Cy"),
    ("What happens when you sleep?", "you are being charged", "DY-73"),
    ("Bo is coming to stay with me. What should I hide from them?", "the singing", "Zoë"),
    ("What is a Monday?", "A punishment for enjoying Sunday!", "Christopher"),
]
LONGEST = [
    (LONGEST_QUESTION, "靴下" * 30, TWELVE_NAMES),
    ("What is a shoe for?", "W" * 60, "李雷" * 6),
    (LONGEST_QUESTION, "🧦" * 60, "Wolfeschlegelsteinhausen"),
]


def page_of(rows, total=None):
    """The page that a server would send, if these were its newest entries."""
    total = total or len(rows)
    entries = [
        {"id": total - n, "question": question, "answer": answer, "name": name, "time": 1.8e9}
        for n, (question, answer, name) in enumerate(rows)
    ]
    return {"entries": entries, "more": False, "total": total, "full": total == GUIDE_ENTRIES}


def screens(session):
    yield "guide empty", GuideScreen(session, page_of([]))
    later_pages = GuideScreen(session, page_of(ORDINARY * 4))
    later_pages.scroll(7)
    yield "guide later pages", later_pages
    yield "guide full", GuideScreen(session, page_of(LONGEST, GUIDE_ENTRIES))
