"""Bingo's menu entry, its choice of a new or saved game, and its list of saves."""

from collections.abc import Iterator
from dataclasses import replace

from dy73.games.bingo.types import BALLS, PENALTY_BALLS, QUICK_BALLS, USUAL_PACE, is_quick
from dy73.games.bingo.types import BINGO as OUTLINE
from dy73.games.outline import Options
from dy73.notices import SaveListing
from dy73_client.ui.games.bingo import words
from dy73_client.ui.games.bingo.board import BingoBoard
from dy73_client.ui.games.bingo.eyes_down import EyesDownBoard
from dy73_client.ui.games.bingo.pictures import draw_cover
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice
from dy73_client.ui.kit.hints import BACK, CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.questions import draw_sheet
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import counted, format_time, shorten, wrap
from dy73_client.ui.kit.theme import ALERT, BOLD, DIM, PLAIN
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry, Setup

DAUBING: Options = {"marking": "daub"}
NARROW_DETAIL_ROWS = 7
_PRIZES = """\
  Four corners   the four corner cells; not on a card with a blank corner
  Line           any row
  Two lines      any two rows
  Full house     all fifteen, which ends the game and wins it"""
_PENALTY = f"You sit out {PENALTY_BALLS} balls, and twice as many each time after."


class LoadScreen(Screen[Options | None]):
    """The list of saved games. Its result is the options that load the chosen one."""

    def __init__(self, app: App, saves: list[SaveListing]) -> None:
        self._app = app
        self._saves = saves
        self._picker = Picker([Item(_row(save), save) for save in saves])

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, "Bingo: load a game", counted(len(self._picker.items), "file"))
        save, narrow = self._picker.value, canvas.narrow
        about, style = (
            (save["problem"], ALERT) if save["problem"] else (", ".join(save["names"]), PLAIN)
        )
        if narrow:
            columns = page.width - 4
            name = wrap(save["file"], columns)
            # The list keeps its size whichever file is chosen, unless a problem needs its rows.
            detail_rows = max(len(name) + len(wrap(about, columns)), NARROW_DETAIL_ROWS)
            sheet = draw_sheet(page, page.width, len(self._saves) + 3 + detail_rows)
        else:
            name, detail_rows = [shorten(save["file"], 76)], 5
            sheet = draw_sheet(page, 80, max(page.height - 12, 22))
        files, details = sheet.split_y(-detail_rows)
        details.fill()
        files, details = files.panel(), details.inset(2)
        files.put(3, 0, f"{'Saved':<18}{'Progress':<14}{'' if narrow else 'Players'}", DIM)
        self._picker.items = [Item(_row(each, narrow), each) for each in self._saves]
        self._picker.draw(files.split_y(1)[1])
        details.paragraph(0, details.lines(0, 0, name, BOLD), about, style)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def hints(self) -> Hints:
        load = (
            []
            if self._picker.value["problem"]
            else [Hint("Enter", "load", main=True), Hint("E", "eyes down")]
        )
        return [CHOOSE, Hint("PgUp PgDn", "page"), *load, BACK]

    def press(self, key: str) -> None:
        if command(key) in ("enter", "e") and not self._picker.value["problem"]:
            self._app.beep()
            self.finish({"load": self._picker.value["file"], **({} if key == "enter" else DAUBING)})
        elif key == "esc":
            self.finish(None)
        else:
            self._picker.press(key)


def _row(save: SaveListing, narrow: bool = False) -> str:
    """Describe a save on one line. A narrow one leaves the rest to the details under the list."""
    when = format_time(save["time"], "%Y-%m-%d %H:%M")
    if save["problem"]:
        progress, rest = "cannot load", save["problem"]
    else:
        progress = "finished" if save["finished"] else f"{save['drawn']} of {BALLS}"
        rest = f"{len(save['names'])}: {', '.join(save['names'])}"
    return f"{when}  {progress}" if narrow else f"{when}  {progress:<14}{rest}"


def _new_or_saved_games(session: ClientSession) -> Iterator[Setup]:
    app = session.app
    entries = [
        Item("New game", "new", "the cards mark themselves"),
        Item("Eyes down", "daub", "daub your own card, and race to claim"),
        Item("Load game", "load"),
        Item("Exit", "", "back to the games"),
    ]
    while entry := app.show(Choice(app, "Bingo", "Ninety balls, and one card each.", entries)):
        if entry != "load":
            yield Setup(DAUBING if entry == "daub" else {})
            continue
        saves = session.fetch(session.player.save_details)
        if saves == []:
            how = "tap save" if app.look.touch else "S saves"
            app.notify(f"There are no saved games on this server yet. In a game, {how}.")
        elif saves and (options := app.show(LoadScreen(app, saves))):
            yield Setup(options, to_waiting_room=True)


def _variant(options: Options) -> GameEntry | None:
    if is_quick(options):
        return QUICK
    return EYES_DOWN if options.get("marking") == "daub" else None


BINGO = GameEntry(
    OUTLINE,
    BingoBoard,
    blurb="Ninety-ball Bingo for two to six, with me calling. Sit back, or daub your own card.",
    cover=draw_cover,
    rules=f"""
Everyone has one card of fifteen numbers. Anyone may draw the next ball, or set the automatic \
caller going. Cards mark themselves: a marked number looks like [22], and one that would \
win a prize like ►22◄.

{_PRIZES}

Each prize goes to whoever gets there first, and is shared on the same ball. The table near \
your card shows how many numbers each card still needs.

  Space  draw a ball               A    start or pause the caller
  I      status: draws and cards   + -  make the caller faster or slower
  S      save, for another night   N    look at the next card

To daub your own card and race to claim, choose Eyes down.
""",
    touch_rules=f"""
Everyone has one card of fifteen numbers. Anyone may draw the next ball, or tap auto to set the \
caller going. Cards mark themselves: a marked number looks like [22], and one that would \
win a prize like ►22◄.

{_PRIZES}

Each prize goes to whoever gets there first, and is shared on the same ball. Tap status to see \
every card and what it still needs, or save to keep the game for another night.

To daub your own card and race to claim, choose Eyes down.
""",
    opening=words.OPENING,
    length="4 min",
    party_options={**DAUBING, "length": "quick"},
    variant=_variant,
    set_up=_new_or_saved_games,
)
_DAUBING_KEYS = f"""\
If it is on your card, press Space to daub it. For one that you missed, use the arrows and Enter, \
or click it. When your daubs win a prize, press B to claim it.

{_PRIZES}

Claims that are made before the next ball share the prize. Daub a number that is not yours or was \
not called, or claim with nothing to win, and that is a false call. {_PENALTY}

At a shared keyboard, each daubs with the number beside their name, and B claims for any of you. \
The arrows, and the blame for a false claim, go to the card that N chooses."""
_DAUBING_TAPS = f"""\
If it is on your card, tap the number to daub it. You can go back for one that you missed. When \
your daubs win a prize, tap Bingo! to claim it.

{_PRIZES}

Claims that are made before the next ball share the prize. Daub a number that was not called, or \
claim with nothing to win, and that is a false call. {_PENALTY}"""
EYES_DOWN: GameEntry = replace(
    BINGO,
    board=EyesDownBoard,
    rules=f"""
I call a ball every few seconds. {_DAUBING_KEYS}

  I  status: draws and cards   A    stop or start the caller
  S  save, for another night   + -  make the caller faster or slower
""",
    touch_rules=f"""
I call a ball every few seconds. {_DAUBING_TAPS}

Tap pace to hurry me, slow me or stop me.
""",
    opening=words.EYES_DOWN,
)
_QUICK_CALLER = f"I call a ball every {USUAL_PACE} seconds, and never stop."
_QUICK_BALLS = f"Only {QUICK_BALLS} balls are in play, so one in three is yours."
QUICK: GameEntry = replace(
    EYES_DOWN,
    blurb="Daub your numbers as I call them, and be first to claim. One ball in three is yours.",
    rules=f"\n{_QUICK_CALLER} {_DAUBING_KEYS}\n\n{_QUICK_BALLS}\n",
    touch_rules=f"\n{_QUICK_CALLER} {_DAUBING_TAPS}\n\n{_QUICK_BALLS}\n",
    length="2 min",
)
