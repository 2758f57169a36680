"""A night on one screen: its crowns, its awards, its best answer and where the ship is."""

import math
from collections import Counter

from dy73.guide import GuideEntry
from dy73.party import LEG_GAMES, VOYAGE_STEPS, PartyListing, Recap
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.champion import draw_champion
from dy73_client.ui.kit.art.face import FACE_ROWS, draw_face
from dy73_client.ui.kit.art.space import draw_confetti, draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.screen import STATUS_GAP, draw_header
from dy73_client.ui.kit.sections import (
    MARGINS,
    Line,
    Section,
    draw_sections,
    flow_within,
    roomy_rows_of,
    rows_of,
    wrapped,
)
from dy73_client.ui.kit.text import counted, format_time, shorten
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, GOLD, GREEN, PLAIN, Span
from dy73_client.ui.screens.party.scores import score_bars
from dy73_client.ui.screens.voyage.errand import next_stop
from dy73_client.ui.screens.voyage.maps import draw_route
from dy73_client.ui.screens.voyage.poster import Poster
from dy73_client.ui.screens.voyage.story import PLACES
from dy73_client.ui.session import members

ANIMATION_SECONDS = 2.0
LABEL_ROWS = 2  # under a winner's rocket
WINNER_SIZE = 10, 7 + LABEL_ROWS  # the fewest columns and rows for one
GRAND_WINNER_ROWS = 14  # the text gets blank rows only if this leaves the picture so many
TEXT_COLUMNS = 48  # the fewest beside the picture
LIST_ROWS = 2  # the most for a list of names
AUTHOR_COLUMNS = 24
MOST_AWARDS = 6


class RecapScreen(Poster):
    def __init__(self, app: App, recap: Recap, party: PartyListing | None, leaving: bool) -> None:
        """Someone who is not `leaving` has just arrived, and is also told what lies ahead."""
        super().__init__(app)
        self._recap, self._party, self._leaving = recap, party, leaving
        self._crowns = Counter(leg["name"] for leg in recap["legs"]).most_common()
        self._styles = {leg["name"]: members.style_of(leg["colour"]) for leg in recap["legs"]}
        if party:
            self._recolour(party)
        self.onward = "goodnight" if leaving else "to the room"

    def _recolour(self, party: PartyListing) -> None:
        """Use the colours that people have today. One that has changed hands is not used."""
        today = members.name_styles(party["members"])
        kept = {name: s if s not in today.values() else BOLD for name, s in self._styles.items()}
        self._styles = kept | today

    def draw(self, canvas: Canvas) -> None:
        recap = self._recap
        title = "Tonight" if self._leaving else "Last time" if recap["over"] else "The story so far"
        when = [format_time(recap["date"], "%A %d %B").replace(" 0", " ")] if recap["over"] else []
        page = draw_header(canvas, title, STATUS_GAP.join([*when, counted(recap["games"], "game")]))
        progress = canvas.clock.progress(self.opened_at, ANIMATION_SECONDS)
        page = self._draw_ship(page, progress)
        if page.narrow:
            sections = self._sections(page.width - MARGINS, page.height - WINNER_SIZE[1])
            if page.height - rows_of(sections) < WINNER_SIZE[1]:
                draw_sections(page, self._sections(page.width - MARGINS, page.height, True))
                return
            most = max(page.height - GRAND_WINNER_ROWS, rows_of(sections))
            picture, text = page.split_y(page.height - min(roomy_rows_of(sections), most))
        else:
            picture, text = page.split_x(-max(page.width * 2 // 5, TEXT_COLUMNS), gap=1)
            sections = self._sections(text.width - MARGINS, text.height)
            if not sections:
                picture = page
        draw_sections(text, sections)
        self._draw_winners(picture, progress)

    def _draw_ship(self, page: Canvas, progress: float) -> Canvas:
        """Show the night's flight at the top of the page, and return the rest of the page."""
        before, steps = self._recap["steps_before"], self._recap["steps"]
        lines = wrapped(page.width - 2, *_whereabouts(before, steps))
        route, rest = page.split_y(3 if page.narrow else max(page.height // 6, 3))
        draw_route(route, before + (steps - before) * eased(progress))
        for y, line in enumerate(lines):
            rest.centre_spans(y, line)
        return rest.split_y(len(lines))[1]

    def _draw_winners(self, canvas: Canvas, progress: float) -> None:
        """Draw a crowned rocket for each of the night's winners, or else DY-73."""
        draw_moon(canvas, LABEL_ROWS + 2)
        if not self._crowns:
            sky, label = canvas.split_y(-LABEL_ROWS)
            draw_face(sky.split_y(-max(sky.height * 3 // 4, FACE_ROWS))[1], "glad")
            label.centre(1, "No crown was won.", PLAIN)
            return
        least_columns, least_rows = WINNER_SIZE
        room = (canvas.width // least_columns) * (canvas.height // least_rows)
        shown = self._crowns[:room]
        if len(shown) < len(self._crowns):
            canvas.centre(0, f"and {len(self._crowns) - len(shown)} more", DIM)
        lines = math.ceil(len(shown) / (canvas.width // least_columns))
        across, rows = math.ceil(len(shown) / lines), canvas.height // lines
        columns = canvas.width // across
        if lines == 1:  # with more, it would fall behind their names
            draw_confetti(canvas.split_y(canvas.height // 2)[0].split_y(1)[1], progress)
        for index, (name, crowns) in enumerate(shown):
            line, column = divmod(index, across)
            place = canvas.part(column * columns, canvas.height - (line + 1) * rows, columns, rows)
            _draw_winner(place, (name, self._styles[name]), crowns, progress)

    def _sections(self, columns: int, rows: int, with_crowns: bool = False) -> list[Section]:
        """Return the sections that have something to say.

        The awards get what rows are left. If there are still some, the last leg's points are
        added, and someone who is leaving is told what lies ahead.
        """
        answer = self._recap["best_answer"]
        crowns = [self._crowns_section(columns)] if with_crowns and self._crowns else []
        others = [
            answer and _answer_section(answer, columns),
            self._standing_section(columns, rows // (4 if self._crowns else 2)),
            None if self._leaving else self._ahead_section(columns),
        ]
        sections = [section for section in others if section]
        awards = self._awards_section(columns, rows - rows_of([*crowns, *sections]))
        told = [*crowns, *([awards] if awards else [])]
        last_leg = self._last_leg_section(columns)
        if last_leg and roomy_rows_of([*told, last_leg, *sections]) <= rows:
            told.append(last_leg)
        ahead = self._ahead_section(columns) if self._leaving else None
        if ahead and roomy_rows_of([*told, *sections, ahead]) <= rows:
            sections.append(ahead)
        return [*told, *sections]

    def _name(self, name: str) -> Span:
        return shorten(name, members.SHORT_NAME), self._styles.get(name, BOLD)

    def _crowns_section(self, columns: int) -> Section:
        entries = [[self._name(name), (f" ×{count}", GOLD)] for name, count in self._crowns]
        return Section("Crowns", flow_within(entries, columns, LIST_ROWS))

    def _awards_section(self, columns: int, rows: int) -> Section | None:
        """List as many awards as fit: the reader's first, and then the latest."""
        mine = self._party["mine"] if self._party else []
        latest = {(award["title"], award["name"]): award for award in self._recap["awards"]}
        awards = sorted(latest.values(), key=lambda award: award["name"] in mine)[::-1]
        lines, shown = list[Line](), 0
        for award in awards[:MOST_AWARDS]:
            parts = (f"{award['title']}:", GOLD), self._name(award["name"])
            entry = wrapped(columns, *parts, (f"({award['reason']})", PLAIN))
            if len(entry) > 1 and rows <= 2 * len(awards[:MOST_AWARDS]):
                entry = wrapped(columns, *parts)
            if shown and 1 + len(lines) + len(entry) > rows:
                break
            lines, shown = lines + entry, shown + 1
        note = f"{shown} of {len(awards)}" if shown < len(awards) else ""
        return Section("Awards", lines, note) if shown else None

    def _last_leg_section(self, columns: int) -> Section | None:
        party, legs = self._party, self._recap["legs"]
        if not (party and party["podium"] and legs) or party["played"]:
            return None
        return Section(f"Leg {legs[-1]['leg']}", score_bars(party["podium"], columns, self._styles))

    def _standing_section(self, columns: int, most_bars: int) -> Section | None:
        party = self._party
        if not (party and party["played"]):
            return None
        if party["points_hidden"]:
            lines = [[("The points are hidden until the podium.", PLAIN)]]
        elif len(ranked := members.ranked(party)) <= most_bars:
            lines = score_bars(ranked, columns, self._styles)
        else:
            entries = [[self._name(m["name"]), (f" {m['points']}", PLAIN)] for m in ranked]
            lines = flow_within(entries, columns, LIST_ROWS)
        return Section("This leg", lines, f"after {party['played']} of {LEG_GAMES} games")

    def _ahead_section(self, columns: int) -> Section | None:
        if not (party := self._party):
            return None
        lines = []
        if party["twist"]:
            lines += wrapped(columns, ("Twist:", ACCENT), (party["twist"], PLAIN))
        if errand := party["errand"]:
            done = f"{errand['done']} done." if errand["done"] else ""
            lines += wrapped(columns, ("Errand:", ACCENT), (errand["text"], PLAIN), (done, BOLD))
        return Section("Ahead", lines, next_stop(party["steps"]) or "") if lines else None


def _whereabouts(before: int, steps: int) -> list[Span]:
    if before >= VOYAGE_STEPS:
        return [("The ship is parked at home.", GREEN)]
    if steps >= VOYAGE_STEPS:
        return [("You brought DY-73 home!", GOLD)]
    if steps > before:
        flew = f"We flew {counted(steps - before, 'stop')}, to"
        return [(flew, GREEN), (f"{PLACES[steps - 1].title}.", GOLD)]
    return [("We are bound for", GREEN), (f"{next_stop(steps)}.", GOLD)]


def _answer_section(entry: GuideEntry, columns: int) -> Section:
    lines = wrapped(columns, (entry["question"], DIM), (f"“{entry['answer']}”", BOLD))
    return Section("Best answer", lines, shorten(entry["name"], AUTHOR_COLUMNS))


def _draw_winner(place: Canvas, name: Span, crowns: int, progress: float) -> None:
    sky, label = place.split_y(-LABEL_ROWS)
    text, style = name
    draw_champion(sky.split_y(sky.height // 8)[1], style.colour, eased(progress, 0.1, 0.6))
    label.centre(0, shorten(text, label.width - 1), style)
    label.centre(1, counted(crowns, "crown"), GOLD)
