"""The size of each stop's errand, for each number of people in `errands.CREWS`."""

SIZES: dict[str, tuple[int, ...]] = {
    "The Borrowed Moon": (35, 80, 130, 175, 290, 330, 420, 510),
    "The Last Postbox": (38, 50, 90, 120, 190, 190, 200, 230),
    "Gorgonzola Drift": (80, 180, 250, 400, 550, 800, 1000, 1300),
    "The Roundabout": (8, 15, 25, 36, 45, 60, 41, 55),
    "The Dent": (12, 24, 35, 55, 95, 115, 140, 160),
    "Halfway House": (20, 38, 60, 80, 115, 130, 135, 155),
    "The Scrapyard": (6, 10, 22, 32, 50, 55, 75, 90),
    "The Quiet": (8, 15, 30, 48, 85, 100, 120, 140),
    "The Great Flutter": (32, 40, 100, 120, 225, 190, 200, 230),
    "The Wrong Nebula": (10, 14, 30, 40, 65, 60, 65, 65),
    "The Thirteen Suns": (230, 360, 720, 880, 1230, 1200, 650, 700),
    "The Front Door": (2, 9, 11, 14, 18, 18, 18, 18),
}
