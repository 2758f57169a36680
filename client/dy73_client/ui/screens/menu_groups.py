"""The main menu's entries, in their groups, and how the groups are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from dy73.party import VOYAGE_STEPS, PartyListing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import DIM, GOLD, GREEN, RULED
from dy73_client.ui.kit.widgets import Item, Picker, draw_choice, draw_scroll_marks, lines_in_sight
from dy73_client.ui.screens.extras import extra_items
from dy73_client.ui.session.client_session import ClientSession

VOYAGE = Item(
    "The voyage",
    "voyage",
    "I am lost. Play games with me, and get me home. Start here, alone or with friends.",
)
_LOBBY = Item("Lobby", "lobby", "See who is here, talk, and join or watch a table.")
_MORE = Item("More", "more", "The Guide to Earth, the leaderboard, replays, settings and help.")
_EXIT = Item("Exit", "exit", "I will be here. I am extremely good at being here.")
_BACK = Item("Back", "back", "To the voyage and the games.")
_RECORDS = ("guide", "leaderboard", "replays")


class Group(NamedTuple):
    heading: str  # may be empty
    items: list[Item[str]]


Line = Item[str] | str  # an entry, a heading, or "" for a blank line


def first_page() -> list[Group]:
    of_skill, of_chance, others = (list[Item[str]]() for _ in range(3))
    for name, game in GAMES.items():
        outline = game.outline
        group = others if outline.drop_in else of_chance if outline.pure_chance else of_skill
        group.append(Item(game.title, name, game.blurb))
    return [
        Group("", [VOYAGE]),
        Group("Nerve and wit", of_skill),
        Group("Pure luck", of_chance),
        Group("", [*others, _LOBBY, _MORE, _EXIT]),
    ]


def second_page(session: ClientSession) -> list[Group]:
    extras = extra_items(session)
    return [
        Group("So far", [item for item in extras if item.value in _RECORDS]),
        Group("The arcade", [item for item in extras if item.value not in _RECORDS]),
        Group("", [_BACK]),
    ]


def voyage_so_far(party: PartyListing) -> str:
    if not party["errand"]:
        return "I am home, thanks to you. Every leg still has a twist, and a crown to win."
    return f"On the way to stop {party['steps'] + 1} of {VOYAGE_STEPS}. {party['errand']['text']}"


def lines_of(groups: Sequence[Group], spaced: bool = False) -> list[Line]:
    """Return a column of these groups, with a blank line between entries too if `spaced`."""
    lines: list[Line] = []
    for heading, items in groups:
        if lines:
            lines += ["", ""] if spaced and not heading else [""]
        lines += [heading] if heading else []
        for index, item in enumerate(items):
            lines += ["", item] if spaced and index else [item]
    return lines


def draw_column(column: Canvas, lines: list[Line], picker: Picker[str]) -> None:
    """Draw the lines. If there are too many, they scroll to keep the highlight in sight."""
    chosen = picker.items[picker.index]
    shown = lines_in_sight(lines.index(chosen) if chosen in lines else 0, len(lines), column.height)
    for y, line in enumerate(lines[shown.start : shown.stop]):
        row = column.row(y)
        if isinstance(line, Item):
            picker.draw_item(row, picker.items.index(line), line.label)
            if line is VOYAGE and line is not chosen:
                draw_choice(row, line.label, False, GREEN.strong())
        elif line:
            end = row.put(1, 0, f"{line} ", DIM)
            row.put(end, 0, "─" * (row.width - end - 1), RULED)
    draw_scroll_marks(column, shown, len(lines))


def draw_stops_reached(line: Canvas, steps: int) -> None:
    """Draw a dot for each of the voyage's stops, filled if the ship has been there."""
    ahead = VOYAGE_STEPS - steps
    line.spans(0, 0, [("●" * steps, GREEN), ("○" * min(ahead, 1), GOLD), ("○" * (ahead - 1), DIM)])
