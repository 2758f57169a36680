"""The pictures of a miner, in four sizes, and of a pick."""

from functools import lru_cache
from typing import Literal, NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.sprite import LEGEND, Sprite, sprite
from dy73_client.ui.kit.theme import SHADES, Colour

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


@lru_cache(256)
def miner(colour: Colour, build: Build, pose: Pose = "stand", robot: bool = False) -> Sprite:
    face, eye = (theme.LINE, theme.ROBOT) if robot else (theme.OLD_PAPER, theme.INK)
    legend = LEGEND | {"X": colour, "x": SHADES[colour], "p": face, "e": eye}
    rows = build.poses.split()[POSES.index(pose) :: len(POSES)]
    return Sprite([legend[letter] for letter in row] for row in rows)


@lru_cache(64)
def head(colour: Colour, build: Build, robot: bool) -> Sprite:
    return Sprite(miner(colour, build, "cheer", robot).rows[: build.chin])


def pick(build: Build, struck: bool) -> Sprite:
    return (_LARGE_PICKS if build is LARGE else _SMALL_PICKS)[struck]
