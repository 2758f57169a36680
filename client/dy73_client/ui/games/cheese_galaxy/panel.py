"""The panel under Cheese Galaxy's track: the die, the players' places and the tactics."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dy73.games.cheese_galaxy.rules import GOAL
from dy73_client.ui.games.cheese_galaxy import words
from dy73_client.ui.kit.art.dice import draw_die, largest_die
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, GOLD, INK, PANEL, PLAIN
from dy73_client.ui.kit.tiles import Tile, draw_tiles
from dy73_client.ui.kit.widgets import draw_bar
from dy73_client.ui.table.seats import Seats

SMALL_DIE_COLUMNS, SMALL_DIE_ROWS = 9, 5  # with its margins and its label
TILE_ROWS = 3
TACTICS_TITLE = "The tactics die"
LONGEST_LABEL = 26
SHORTEST_BAR = 4
HARMFUL_FACES = 3  # the first three faces of the tactics die send someone back to 0


class Panel(NamedTuple):
    """What the panel shows at one moment."""

    seats: Seats
    positions: list[int]
    active: int  # the seat that is moving
    die: tuple[str, int | None]  # which die was last thrown, and its face
    flight: float  # how far the die has flown, from 0 to 1

    def draw_wide(self, canvas: Canvas) -> None:
        canvas.fill(PANEL)
        die, rest = canvas.split_x(2 * canvas.height + 1)
        players, tactics = rest.split_x(-max(rest.width * 2 // 5, 42), gap=1)
        tall = canvas.height > 6
        self._draw_die(die)
        spacing, top = (2, 1) if tall else (1, 0)
        self._draw_players([players.row(top + n * spacing) for n in range(len(self.positions))])
        tactics.put(1, top, TACTICS_TITLE, DIM)
        effects = [effect.full if tall else effect.short for effect in words.TACTICS]
        self._draw_tactics(tactics.split_y(top + 1)[1], effects, 24)

    def draw_narrow(self, canvas: Canvas, choices: Sequence[Tile], gambling: bool) -> None:
        """Draw the die above any choices, and beside it the players or the tactics die's faces."""
        canvas.fill(PANEL)
        if choices:
            canvas, strip = canvas.split_y(-min(canvas.height - SMALL_DIE_ROWS, TILE_ROWS))
            draw_tiles(strip.inset(1), choices)
        if canvas.height > len(words.TACTICS) + 2:
            canvas = canvas.split_y(1)[1]
        die, rest = canvas.split_x(SMALL_DIE_COLUMNS)
        self._draw_die(die.split_y(SMALL_DIE_ROWS)[0])
        if not gambling:
            self._list_players(rest)
            return
        rest.put(1, 0, TACTICS_TITLE, DIM)
        tall = rest.height > len(words.TACTICS)
        effects = [effect.full if tall else effect.shortest for effect in words.TACTICS]
        self._draw_tactics(rest.split_y(1)[1], effects, rest.width // 2 + 1)

    def _list_players(self, canvas: Canvas) -> None:
        """List the players in one column, or in two if there are too few rows."""
        count = len(self.positions)
        across = 1 if canvas.height >= count else 2
        down, columns = ceil(count / across), canvas.width // across
        spacing = 2 if canvas.height >= 2 * down else 1
        places = [(n // down * columns, spacing * (n % down)) for n in range(count)]
        self._draw_players([canvas.part(x, y, columns - 1, 1) for x, y in places])

    def _draw_die(self, canvas: Canvas) -> None:
        which, face = self.die
        size = largest_die(canvas.width, canvas.height - 1)
        colour = self.seats.colour(self.active) if which == "Tactics" else INK
        room, label = canvas.split_y(-1)
        x, y = (room.width - size) // 2, room.height - size // 2
        draw_die(room, x, y, size, face, colour, self.flight)
        label.centre(0, which, DIM)

    def _draw_players(self, lines: list[Canvas]) -> None:
        """Draw each seat's name and square on its line, and a bar if there is room for one."""
        seats, limit = self.seats, min(lines[0].width - 7, LONGEST_LABEL)
        labels = [seats.label(seat, limit) for seat in range(len(lines))]
        names = 4 + max(line_width(label) for label in labels)
        for seat, (line, square) in enumerate(zip(lines, self.positions, strict=True)):
            mark = "★" if seats.has_won(seat) else "▸" if seat == self.active else " "
            x = line.put(0, 0, f"{mark} {seat + 1} ", seats.style(seat))
            line.spans(x, 0, labels[seat])
            line.right(names + 3, 0, str(min(square, GOAL)), BOLD)
            bar = line.split_x(names + 4)[1]
            if bar.width >= SHORTEST_BAR or not bar.narrow:
                draw_bar(bar, square / GOAL, seats.colour(seat))

    def _draw_tactics(self, canvas: Canvas, effects: list[str], second_column: int) -> None:
        """List the die's effects, in two columns if there are too few rows for one."""
        down = len(effects) if canvas.height >= len(effects) else len(effects) // 2
        for index, effect in enumerate(effects):
            x, y = index // down * second_column, index % down
            rolled = self.die == ("Tactics", index + 1) and self.flight == 1
            text = f"{'▸' if rolled else ' '}{index + 1} {effect} "
            canvas.put(x, y, text, GOLD.inverse() if rolled else PLAIN)
            if not rolled:
                canvas.put(x + 1, y, str(index + 1), ALERT if index < HARMFUL_FACES else GOLD)
