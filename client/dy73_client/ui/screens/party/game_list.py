"""Draws the games to vote for, each with its voters: as a list, or as tiles in a narrow window."""

import math
from functools import partial

from dy73.party import PartyListing
from dy73.text import MAX_NAME
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, GREEN, GROUND, PANEL, PLAIN, STONE, Span
from dy73_client.ui.kit.widgets import LABEL_INDENT, draw_choice, draw_scroll_marks
from dy73_client.ui.screens.party.ballots import needs_more_people
from dy73_client.ui.screens.party.errand import what_counts
from dy73_client.ui.screens.party.vote import VotePicker
from dy73_client.ui.session import members
from dy73_client.ui.table.scoreboard import ERRAND_MARK

TILES_ACROSS, TILE_ROWS = 2, 2  # in a narrow window, each game is a tile that a finger can hit
MARK_COLUMNS = 3  # after a title, for the errand's mark
MOST_SPACING = 3  # rows from one game to the next
SHORTEST_NAME = 5  # columns


class GameList:
    def __init__(self, votes: VotePicker) -> None:
        self._votes = votes
        self._scrolled = 0  # the lines of games that are above the top of the area

    def draw(self, area: Canvas, party: PartyListing) -> None:
        area.fill(PANEL)
        if area.narrow:
            self._draw_tiles(area, party)
        else:
            self._draw_list(area, party)

    def _draw_list(self, area: Canvas, party: PartyListing) -> None:
        votes = self._votes
        spacing = max(min((area.height - 1) // len(GAMES), MOST_SPACING), 1)
        shown = self._scroll_to(votes.index, len(GAMES), area.height)
        rows = area.middle(area.width, spacing * (len(shown) - 1) + 1)
        longest = max(width(votes.label(party, name)) for name in GAMES)
        for y, index in enumerate(shown):
            name = votes.items[index].value
            title, voters = rows.row(y * spacing).split_x(
                LABEL_INDENT + longest + MARK_COLUMNS, gap=1
            )
            self._draw_title(title, index, party)
            title.on_click(partial(votes.click, name))
            draw_voters(voters, party, name, if_none=(_length_of(name), DIM))
        draw_scroll_marks(area, shown, len(GAMES))

    def _draw_tiles(self, area: Canvas, party: PartyListing) -> None:
        """Draw the games down one column and then the next, as the arrow keys go through them."""
        lines, columns = math.ceil(len(GAMES) / TILES_ACROSS), area.width // TILES_ACROSS
        pitch = max(area.height // lines, TILE_ROWS)
        shown = self._scroll_to(self._votes.index % lines, lines, area.height // pitch)
        for index, name in enumerate(GAMES):
            across, line = divmod(index, lines)
            if line not in shown:
                continue
            tile = area.part(across * columns, shown.index(line) * pitch, columns, pitch)
            for y in range(pitch):  # a target for each row, so that a tap selects and never votes
                tile.row(y).on_click(partial(self._votes.click, name))
            if (across + line) % 2 == 0:  # tiles are told apart as on a chessboard
                tile.fill(GROUND)
            self._draw_tile(tile, index, party)
        draw_scroll_marks(area, shown, lines)

    def _draw_tile(self, tile: Canvas, index: int, party: PartyListing) -> None:
        name = self._votes.items[index].value
        if index == self._votes.index:
            tile.fill(STONE)  # darker than the highlight, so that every member's colour can be read
        self._draw_title(tile.row(0), index, party)
        voters = tile.part(LABEL_INDENT, 1, tile.width - LABEL_INDENT - 1, 1)
        draw_voters(voters, party, name, if_none=(_length_of(name), DIM))

    def _draw_title(self, line: Canvas, index: int, party: PartyListing) -> None:
        votes, name = self._votes, self._votes.items[index].value
        label, counts = votes.label(party, name), what_counts(party, name)
        chosen = index == votes.index
        draw_choice(line, label, chosen, ACCENT if counts else PLAIN)
        if counts:
            line.put(LABEL_INDENT + width(label) + 1, 0, ERRAND_MARK, BOLD if chosen else ACCENT)

    def _scroll_to(self, line: int, lines: int, room: int) -> range:
        """Scroll as little as will show this line and its neighbours. Return the lines shown."""
        margin = 1 if room > 2 else 0
        first = min(max(self._scrolled, line + margin + 1 - room), line - margin)
        self._scrolled = max(min(first, lines - room), 0)
        return range(self._scrolled, min(self._scrolled + room, lines))


def draw_voters(line: Canvas, party: PartyListing, game: str, if_none: Span = ("", DIM)) -> None:
    """Name those who voted for the game. If the names do not fit, draw a coloured dot for each."""
    voters = [m for m in party["members"] if m["vote"] == game and m["presence"] == "here"]
    if needs_more_people(party, game):
        line.put(0, 0, f"needs {GAMES[game].outline.seats[0]} people", DIM)
        return
    if not voters:
        proposed = game == party["proposal"]["game"]
        line.spans(0, 0, [("DY-73's pick", GREEN) if proposed else if_none])
        return
    styles = members.name_styles(voters)
    shortest = SHORTEST_NAME if line.narrow else MAX_NAME
    for limit in range(MAX_NAME, shortest - 1, -1):
        names = [(f"{shorten(name, limit)} ", style) for name, style in styles.items()]
        if line_width(names) <= line.width + 1:
            line.spans(0, 0, names)
            return
    dots = [("●", style) for style in styles.values()]
    line.spans(0, 0, [(f"{len(voters)} ", BOLD), *dots[: line.width - 3]])


def _length_of(name: str) -> str:
    game = GAMES[name]
    return game.played_with(game.party_options).length
