"""Make the README's picture: play the real client in a pty, and write its screen as SVG."""

import json
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from bench import ROOT
from dy73_server import Server
from tests.terminal import ENTER, Pty

TARGET = ROOT / "docs" / "cheese-galaxy.svg"
SEED = 3
TURNS = 17
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
PAPER = "#14161d"
INKS = {
    "default": "#d5d8e0", "red": "#f2686b", "green": "#6fd487", "magenta": "#d58bf0",
    "cyan": "#5fd2e6",
}  # fmt: skip


def play(home: Path) -> Pty:
    (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))
    client = Pty("play", "cheese-galaxy", "--name", "Ada", "--data", home / "data", DY73_HOME=home)
    client.choose("3 players")
    client.choose("A guest")
    client.press("Bo" + ENTER, "player 3?")
    client.press(ENTER, "Your turn")
    for turn in range(TURNS):
        client.send(" " if "pass" in client.lines[-1] and turn < TURNS - 1 else ENTER)
        while client.read(0.2):
            pass
    return client


def svg(client: Pty) -> str:
    screen, shapes = client.screen, []
    for row in range(screen.lines):
        cells = [(column, screen.buffer[row][column]) for column in range(screen.columns)]
        for (colour, bold, reverse), run in groupby(
            cells, lambda c: (c[1].fg, c[1].bold, c[1].reverse)
        ):
            columns, characters = zip(*((column, cell.data) for column, cell in run), strict=True)
            ink = INKS.get(colour, f"#{colour}")
            left, top = MARGIN + columns[0] * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            if reverse:
                size = f'width="{len(columns) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                shapes.append(f'<rect x="{left}" y="{top}" {size} fill="{ink}"/>')
            # Each character is placed by itself, so no font can bend the grid.
            letters = "".join(
                f'<tspan x="{MARGIN + column * CELL_WIDTH}">{escape(character)}</tspan>'
                for column, character in zip(columns, characters, strict=True)
                if character.strip()
            )
            if letters:
                look = f'fill="{PAPER if reverse else ink}"' + ' font-weight="bold"' * bold
                shapes.append(f'<text y="{top + 14}" {look}>{letters}</text>')
    width, height = (
        screen.columns * CELL_WIDTH + 2 * MARGIN,
        screen.lines * CELL_HEIGHT + 2 * MARGIN,
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        with Server(home / "data", SEED), play(home) as client:
            TARGET.write_text(svg(client), encoding="utf-8")


if __name__ == "__main__":
    main()
