"""Where the snakes begin a round."""

Start = tuple[int, int, str]  # the head's x and y, and its heading

# Version 1 gave each seat the same one every round.
FIRST_STARTS: list[Start] = [
    (5, 7, "right"), (33, 12, "left"), (5, 16, "right"), (33, 3, "left"),
    (16, 2, "down"), (22, 17, "up"),
]  # fmt: skip

# By the number of seats. Each snake has a row to itself and as far to go as any other, so with no
# key pressed they all meet a wall on the same tick. The rows were chosen so that DY-73, playing
# itself, does about as well from each: `scripts/measure_opponent.py starts` shows how nearly.
FAIR_STARTS: dict[int, list[Start]] = {
    1: [(5, 7, "right")],
    2: [(5, 7, "right"), (33, 12, "left")],
    3: [(5, 5, "right"), (33, 11, "left"), (5, 14, "right")],
    4: [(26, 2, "left"), (12, 7, "right"), (26, 12, "left"), (12, 17, "right")],
    5: [(11, 2, "right"), (27, 5, "left"), (11, 10, "right"), (27, 15, "left"), (11, 18, "right")],
    6: [
        (11, 3, "right"), (27, 5, "left"), (11, 8, "right"), (27, 11, "left"), (11, 14, "right"),
        (27, 16, "left"),
    ],
}  # fmt: skip
