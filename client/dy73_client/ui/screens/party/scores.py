"""Everyone's points as lines of text, for the podium and the recap."""

from collections.abc import Mapping, Sequence

from dy73.party import MemberListing, PodiumStep
from dy73_client.ui.kit.sections import Line
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import BOLD, PLAIN, Style

POINTS_COLUMNS = 4


def score_bars(
    ranked: Sequence[MemberListing | PodiumStep], columns: int, styles: Mapping[str, Style]
) -> list[Line]:
    """Return a line for each, with a bar in their colour that is as long as their points."""
    name_columns = min(max(width(each["name"]) for each in ranked), columns // 2)
    longest = columns - name_columns - POINTS_COLUMNS - 1
    most = max(1, *(each["points"] for each in ranked))
    lines = []
    for each in ranked:
        name, style = shorten(each["name"], name_columns), styles.get(each["name"], BOLD)
        padding = " " * (name_columns - width(name))
        points = f"{each['points']:>{POINTS_COLUMNS}} "
        bar = "━" * (longest * each["points"] // most)
        lines.append([(name, style), (padding, PLAIN), (points, BOLD), (bar, style)])
    return lines
