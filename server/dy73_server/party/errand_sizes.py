"""The size of each stop's errand, for each number of people in `errands.CREWS`.

Ordinary players complete each in about three first legs out of four, as `simulate_voyage.py` in
the scripts checks. A size can fall as the crew grows, because DY-73 then proposes other games.
"""

SIZES: dict[str, tuple[int, ...]] = {
    "The Borrowed Moon": (35, 70, 130, 175, 290, 320, 400, 480),
    "The Last Postbox": (38, 50, 85, 115, 190, 190, 200, 225),
    "Gorgonzola Drift": (80, 180, 300, 400, 550, 850, 1000, 1300),
    "The Roundabout": (8, 15, 26, 38, 46, 56, 42, 55),
    "The Dent": (11, 22, 38, 56, 95, 110, 135, 160),
    "Halfway House": (20, 35, 56, 76, 115, 130, 135, 158),
    "The Scrapyard": (6, 10, 21, 32, 50, 58, 70, 85),
    "The Quiet": (8, 14, 30, 50, 85, 95, 120, 135),
    "The Great Flutter": (34, 42, 100, 125, 220, 200, 210, 235),
    "The Wrong Nebula": (10, 15, 29, 42, 62, 60, 64, 64),
    "The Thirteen Suns": (225, 400, 680, 950, 1150, 1150, 700, 700),
    "The Front Door": (2, 9, 11, 14, 18, 18, 18, 18),
}
