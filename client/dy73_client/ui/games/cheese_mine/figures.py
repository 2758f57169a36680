"""The pictures of a miner, in four sizes, and of a pick."""

from functools import lru_cache
from typing import Literal, NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.crown import crown, draw_crown
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import LEGEND, Sprite, mirrored, sprite
from dy73_client.ui.kit.theme import SHADES, SPACE, Colour, Style
from dy73_client.ui.table.seats import Seats

Pose = Literal["stand", "stride", "cheer"]
POSES: tuple[Pose, ...] = ("stand", "stride", "cheer")


class Build(NamedTuple):
    """One size of miner. Measurements are in pixels."""

    width: int
    height: int
    chin: int  # how far down the head reaches
    lamp: int  # how far down the lamp is
    poses: str  # side by side. "p" is the face and hands, and "e" an eye or the mouth


TINY = Build(
    3, 6, 4, 0,
    """
    XXw XXw XXw
    xx. xx. xx.
    pe. pe. ee.
    pp. pp. pp.
    XX. XX. XX.
    xx. x.x xx.
    """,
)  # fmt: skip
SMALL = Build(
    5, 6, 4, 0,
    """
    .XXXw .XXXw .XwX.
    XXXXX XXXXX XXXXX
    pepep pepep pepep
    .ppp. .ppp. XpppX
    XXXXX XXXXX .XXX.
    .x.x. x...x x...x
    """,
)  # fmt: skip
MEDIUM = Build(
    8, 8, 5, 1,
    """
    ..XXXX.. ..XXXX.. ..XXXX..
    .XXXXXyw .XXXXXyw .XXywXX.
    xxxxxxxx xxxxxxxx xxxxxxxx
    .ppepep. .ppepep. .peppep.
    .pppppp. .pppppp. pppppppp
    .XXXXXX. pXXXXXXp XXXXXXXX
    pXxXXxXp .XxXXxX. .XxXXxX.
    .xx..xx. xx....xx xx....xx
    """,
)  # fmt: skip
LARGE = Build(
    12, 14, 9, 2,
    """
    ....XXXX.... ....XXXX.... ....XXXX....
    ..XXwXXXXX.. ..XXwXXXXX.. ..XXXywXXX..
    ..XwXXXXXmyw ..XwXXXXXmyw ..XXXyyXXX..
    .XXXXXXXXmyw .XXXXXXXXmyw .XXXXXXXXXX.
    xxxxxxxxxxxx xxxxxxxxxxxx xxxxxxxxxxxx
    ..pppppppp.. ..pppppppp.. ..pppppppp..
    ..pppeppep.. ..pppeppep.. p.ppeppepp.p
    ..pppeppep.. ..pppeppep.. X.pppppppp.X
    ...ppppppp.. ...ppppppp.. X..ppeepp..X
    ..XXXXXXXX.. .XXXXXXXXXXp .XXXXXXXXXX.
    .XXxXXXXxXXp pXXxXXXXxX.. ..XxXXXXxX..
    .pXxxyyxxX.. ..XxxyyxxX.. ..XxxyyxxX..
    ...xx..xx... ..xx....xx.. ...xx..xx...
    ...mmm.mmm.. .mm......mmm ..mmm..mmm..
    """,
)  # fmt: skip

# In ASCII, pixels cannot show a small miner, so these take their place.
_TYPED: dict[Build, dict[Pose, tuple[str, ...]]] = {
    SMALL: {
        "stand": ("_/^\\*", "(o.o)", " /|\\ "),
        "stride": ("_/^\\*", "(o.o)", " <|> "),
        "cheer": ("_/*\\_", "(o_o)", " \\|/ "),
    },
    TINY: {
        "stand": ("_^*", "oo ", "/\\ "),
        "stride": ("_^*", "oo ", "|| "),
        "cheer": ("_^*", "oo ", "\\/ "),
    },
}
# Raised, and then struck.
_SMALL_PICKS = (sprite(".mm. ..om .o.m o... ...."), sprite(".... ..m. ...m ooom ...w"))
_LARGE_PICKS = (
    sprite(
        ".wmmm... ....mm.. ....omm. ...o..m. ...o..w. ..o..... ..o..... .o...... .o...... o......."
    ),
    sprite(
        "........ ........ ........ ........ .....w.. ......m. ......mm oooooomm ......m. .....w.."
    ),
)


class Miner(NamedTuple):
    colour: Colour
    build: Build
    robot: bool = False
    crowned: bool = False

    def draw(self, canvas: Canvas, x: int, y: int, pose: Pose, leftward: bool = False) -> None:
        """Draw the miner with the top left corner at this pixel."""
        if canvas.look.ascii_only and self.build in _TYPED:
            canvas.lines(x, y // 2, _TYPED[self.build][pose], Style(self.colour, True, SPACE))
        else:
            picture = _picture(self, pose, self.build.height)
            canvas.draw(x, y, mirrored(picture) if leftward else picture)
        self._draw_crown(canvas, x, y)

    def draw_head(self, canvas: Canvas, x: int, y: int) -> None:
        if canvas.look.ascii_only and self.build in _TYPED:
            canvas.lines(
                x, y // 2, _TYPED[self.build]["cheer"][:2], Style(self.colour, True, SPACE)
            )
        else:
            canvas.draw(x, y, _picture(self, "cheer", self.build.chin))
        self._draw_crown(canvas, x, y)

    def _draw_crown(self, canvas: Canvas, x: int, y: int) -> None:
        """Pull the crown down over the helmet, to keep clear of the sign above it."""
        if self.crowned:
            across = self.build.width * 2 // 3
            foot = y + crown(across).height - (0 if canvas.look.ascii_only else 1)
            draw_crown(canvas, x + self.build.width // 2, foot, across)


def miner_of(seats: Seats, seat: int, build: Build) -> Miner:
    return Miner(seats.colour(seat), build, seats.is_computer(seat), seats.wears_crown(seat))


@lru_cache(256)
def _picture(miner: Miner, pose: Pose, height: int) -> Sprite:
    face, eye = (theme.LINE, theme.ROBOT) if miner.robot else (theme.OLD_PAPER, theme.INK)
    legend = LEGEND | {"X": miner.colour, "x": SHADES[miner.colour], "p": face, "e": eye}
    rows = miner.build.poses.split()[POSES.index(pose) :: len(POSES)]
    return Sprite([legend[letter] for letter in row] for row in rows[:height])


def pick(build: Build, struck: bool) -> Sprite:
    return (_LARGE_PICKS if build is LARGE else _SMALL_PICKS)[struck]
