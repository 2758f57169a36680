"""The size of each stop's errand, for each number of people in `errands.CREWS`."""

SIZES: dict[str, tuple[int, ...]] = {
    "The Borrowed Moon": (6, 12, 18, 24, 36, 44, 56),
    "The Last Postbox": (6, 12, 18, 24, 36, 44, 56),
    "Gorgonzola Drift": (6, 12, 18, 24, 36, 44, 56),
    "The Roundabout": (6, 12, 18, 24, 36, 44, 56),
    "The Dent": (6, 12, 18, 24, 36, 44, 56),
    "Halfway House": (6, 12, 18, 24, 36, 44, 56),
    "The Scrapyard": (6, 12, 18, 24, 36, 44, 56),
    "The Quiet": (6, 12, 18, 24, 36, 44, 56),
    "The Great Flutter": (6, 12, 18, 24, 36, 44, 56),
    "The Wrong Nebula": (6, 12, 18, 24, 36, 44, 56),
    "The Thirteen Suns": (6, 12, 18, 24, 36, 44, 56),
    "The Front Door": (6, 12, 18, 24, 36, 44, 56),
}
