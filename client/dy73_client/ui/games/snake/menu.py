"""Snake's menu entry, and its options form."""

from collections.abc import Iterator

from dy73.games.outline import Options
from dy73.games.snake.types import SNAKE as OUTLINE
from dy73.games.snake.types import SNAKE_SPEEDS
from dy73_client.ui.games.snake import lesson
from dy73_client.ui.games.snake.board import SnakeBoard
from dy73_client.ui.games.snake.classic import ClassicPrompt
from dy73_client.ui.games.snake.field import draw_cover
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry, Setup
from dy73_client.ui.table.teaching import teach_once


def _is_classic(chosen: Options) -> bool:
    return bool(chosen["mode"] == "classic")


def _is_modern(chosen: Options) -> bool:
    return not _is_classic(chosen)


def _speed(name: str) -> Item[str]:
    cells = 1 / SNAKE_SPEEDS[name]
    return Item(name, name, f"{'' if cells.is_integer() else 'About '}{cells:.0f} cells a second.")


_MODES = [
    Item("Arena", "arena", "Eat, grow, and be the last alive. Alone, chase the best score."),
    Item("Trails", "trails", "Light cycles: every trail stays, and kills."),
    Item("Classic", "classic", "The original: one star, no food, no walls, no end."),
]
_TRAIL = [Item("off", False), Item("on", True, "It leaves stars behind.")]
_LEVELS = [
    Item("easy", "easy", "If I play, I shall be thinking about home."),
    Item("normal", "normal", "If I play, I shall try, but I can be trapped."),
    Item("hard", "hard", "If I play, I shall be very sorry afterwards."),
]
_ROUNDS = [Item(str(n), n, "In company. Alone, there is one round.") for n in (1, 2, 3, 5)]
_WALLS = [
    Item("closing in", "closing", "In company, so that no round lasts over 90 seconds."),
    Item("fixed", "fixed", "A round takes as long as it takes."),
]
FIELDS = [
    Field("mode", "Game", _MODES),
    Field("trail", "Trail", _TRAIL, _is_classic),
    Field("speed", "Speed", [_speed(name) for name in reversed(SNAKE_SPEEDS)], _is_modern),
    Field("level", "DY-73", _LEVELS, _is_modern),
    Field("rounds", "Rounds to win", _ROUNDS, _is_modern),
    Field("walls", "Walls", _WALLS, _is_modern),
]
_MODERN_RULES = """\
Arena: eat the cheese to grow and score. A wall or any body kills, and heads that meet \
both die. The last snake alive wins the round. Alone, play for the best score.

Trails: there is no food, and every trail stays and kills, even a dead snake's.

In both, you cannot reverse, and two quick turns are taken one after the other. In company \
the walls close in, and sooner once somebody is out. Get off the warning band first."""
# The form remembers its values from one game to the next.
_chosen: Options = {
    "mode": "arena",
    "trail": False,
    "speed": "normal",
    "level": "normal",
    "rounds": 3,
    "walls": "closing",
}


def _mode_name(options: Options) -> str:
    mode = options.get("mode")
    return str(mode).title() if OUTLINE.offers("mode", mode) else ""


def _summary(options: Options) -> str:
    if options.get("mode") == "classic":
        return ""
    return f"{options.get('speed')} speed, first to {options.get('rounds')}"


def _set_up(session: ClientSession) -> Iterator[Setup]:
    app = session.app
    while app.show(Form(app, "Snake", "Which kind of snake are we today?", FIELDS, _chosen)):
        if _is_classic(_chosen):  # its own prompt must lead straight to the star
            teach_once(session, SNAKE, lesson.CLASSIC)
        if _is_modern(_chosen) or app.show(ClassicPrompt()):
            keys = [field.key for field in FIELDS if field.applies(_chosen)]
            yield Setup({key: _chosen[key] for key in keys})


SNAKE = GameEntry(
    OUTLINE,
    SnakeBoard,
    blurb="Steer, hit nothing, and be the last snake alive. Up to six can play.",
    cover=draw_cover,
    rules=f"""
Steer with the arrows, WASD or hjkl. With two at one keyboard, the first has the arrows and the \
second WASD. Your snake wears your number. Alone, P pauses.

{_MODERN_RULES}

Classic: one star wraps round the screen for ever, and takes the colour of its heading. Esc ends it.
""",
    touch_rules=f"""
Swipe on the field to steer, or use the pad. Your snake wears your number. Alone, you can pause.

{_MODERN_RULES}

Classic: one star wraps round the screen for ever, and takes the colour of its heading. Hold your \
phone sideways for it.
""",
    length="2 min",
    guests_need_keys=True,
    fields=FIELDS,
    party_options={**_chosen, "rounds": 2},
    subtitle=_mode_name,
    options_summary=_summary,
    set_up=_set_up,
)
