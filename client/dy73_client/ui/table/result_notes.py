"""The foot of a party game's result: the errand, who backed the winner, and any other points."""

from collections.abc import Container, Iterator

from dy73.party import ErrandListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sections import flow
from dy73_client.ui.kit.text import line_width, width
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, GOLD, GREEN, PLAIN, RULED, Span
from dy73_client.ui.session.members import SHORT_NAME, with_crown
from dy73_client.ui.table.scoreboard import ERRAND_MARK, Scoreboard

BACKED = "Backed the winner"
SHORTEST_BAR = 10
FILLING = 0.5, 0.9  # the part of the animation in which the errand's bar grows


class Notes:
    """The notes, for one frame. Each fits on a row, and short ones share a row."""

    def __init__(
        self, scoreboard: Scoreboard, seated: list[str], winners: Container[str], columns: int
    ) -> None:
        self._scoreboard, self._seated, self._winners = scoreboard, seated, winners
        self._columns = columns
        self._errand_rows = 1 if scoreboard.errand or scoreboard.moved_on else 0

    def rows(self, with_reasons: bool) -> int:
        return self._errand_rows + len(self._lines(with_reasons))

    def draw(self, canvas: Canvas, with_reasons: bool, progress: float) -> None:
        """Draw as many notes as fit, above the errand. `with_reasons` adds the seats' reasons."""
        for y, line in enumerate(self._lines(with_reasons)[: canvas.height - self._errand_rows]):
            canvas.spans(0, y, line)
        if self._scoreboard.moved_on:
            canvas.row(-1).put(0, 0, "√ The errand is done!", GREEN.strong())
        elif self._scoreboard.errand:
            _draw_errand(canvas.row(-1), self._scoreboard.errand, eased(progress, *FILLING))

    def _lines(self, with_reasons: bool) -> list[list[Span]]:
        return flow(list(self._notes(with_reasons)), self._columns)

    def _notes(self, with_reasons: bool) -> Iterator[list[Span]]:
        """Yield the notes. Those about the reader come first, as the last may not be shown."""
        board = self._scoreboard
        backers = [name for name, backed in board.backs.items() if backed in self._winners]
        groups = {BACKED: dict.fromkeys(backers, "")}  # names, each with what follows it
        for name, gain in board.gains.items():
            if name not in self._seated and gain.points:
                groups.setdefault("Watching", {})[name] = f" {gain.points:+}"
            for reason in gain.reasons if with_reasons and name in self._seated else ():
                groups.setdefault(reason[:1].upper() + reason[1:], {})[name] = ""
        for title in sorted(groups, key=lambda title: groups[title].keys().isdisjoint(board.mine)):
            if groups[title]:
                yield self._listed(title, groups[title])
        if board.backs and not backers:
            yield [("Nobody backed the winner.", DIM)]

    def _listed(self, title: str, group: dict[str, str]) -> list[Span]:
        """List the names after the title, the reader's first, and count those that do not fit."""
        board = self._scoreboard
        names = sorted(group, key=lambda name: name not in board.mine)
        for kept in range(len(names), 0, -1):
            spans = [(f"{title}:", PLAIN)]
            for index, name in enumerate(names[:kept]):
                shown = with_crown(name, board.crowned, SHORT_NAME)
                spans += [(", " if index else " ", PLAIN), (shown, board.styles.get(name, BOLD))]
                spans.append((group[name], ACCENT))
            if kept < len(names):
                spans.append((f" and {len(names) - kept} more", PLAIN))
            if line_width(spans) <= self._columns:
                return spans
        return [(f"{title}: {len(names)}", PLAIN)]


def _draw_errand(line: Canvas, errand: ErrandListing, filled: float) -> None:
    """Draw the errand's bar. The part that this game added is gold, and grows with `filled`."""
    done, needed, gained = errand["done"], max(errand["needed"], 1), errand["gained"]
    tally = "√ done" if done >= needed else f"{done} of {needed}"
    mark, gain = f"{ERRAND_MARK} ", f" {gained:+} "
    roomy = width(mark + errand["text"] + gain + tally) + SHORTEST_BAR < line.width
    title = errand["text"] if roomy else "Errand"
    x = line.spans(0, 0, [(mark, ACCENT), (title, PLAIN), (gain, GOLD if gained else DIM)])
    columns = line.right(line.width, 0, tally, GREEN if done >= needed else BOLD) - 1 - x
    before = round(columns * min(max(done - gained, 0) / needed, 1))
    after = round(columns * min(max(done - gained * (1 - filled), 0) / needed, 1))
    bar = [("━" * before, ACCENT), ("━" * (after - before), GOLD), ("─" * (columns - after), RULED)]
    line.spans(x, 0, bar)
