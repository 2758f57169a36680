"""Where the snakes begin a round."""

Start = tuple[int, int, str]  # the head's x and y, and its heading

# Version 1 gave each seat the same one every round.
FIRST_STARTS: list[Start] = [
    (5, 7, "right"), (33, 12, "left"), (5, 16, "right"), (33, 3, "left"),
    (16, 2, "down"), (22, 17, "up"),
]  # fmt: skip

# By the number of seats. Each snake has a row to itself and as far to go as any other, so with no
# key pressed they all meet a wall on the same tick. The rows are those on which DY-73, playing
# itself, did most evenly: `scripts/measure_opponent.py starts` shows how evenly.
FAIR_STARTS: dict[int, list[Start]] = {
    1: [(5, 7, "right")],
    2: [(5, 7, "right"), (33, 12, "left")],
    3: [(5, 5, "right"), (33, 11, "left"), (5, 14, "right")],
    4: [(26, 2, "left"), (12, 7, "right"), (26, 12, "left"), (12, 17, "right")],
    5: [(14, 2, "right"), (24, 5, "left"), (14, 9, "right"), (24, 14, "left"), (14, 17, "right")],
    6: [
        (14, 2, "right"), (24, 5, "left"), (14, 8, "right"), (24, 11, "left"), (14, 14, "right"),
        (24, 17, "left"),
    ],
}  # fmt: skip
