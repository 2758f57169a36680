"""The crown that the winner of the last leg wears, on their name and on their piece."""

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Sprite, sprite
from dy73_client.ui.kit.theme import GOLD

CROWN_MARK = "♛"  # goes before a name, and is one column wide
_PICTURES = (  # from the smallest
    "y.y yyy",
    "y.y.y yyyyy yyfyy",
    "w..w..w y.yyy.y yyyyyyy ybyfyby",
    """
    w....w....w
    y...yyy...y
    yy.yyyyy.yy
    yyyyyyyyyyy
    yybyyfyybyy
    ooooooooooo
    """,
)


def crown(across: int) -> Sprite:
    """Return the largest crown that is no wider than this. They are 3, 5, 7 and 11 pixels wide."""
    crowns = [sprite(picture) for picture in _PICTURES]
    return next((each for each in reversed(crowns) if each.width <= across), crowns[0])


def draw_crown(canvas: Canvas, x: float, y: float, across: int = 5) -> None:
    """Draw a crown centred on pixel column `x`, resting on a head whose top pixel row is `y`."""
    picture = crown(across)
    left = x - picture.width // 2
    if canvas.look.ascii_only and canvas.zoom == 1:
        canvas.put(round(left), round(y) // 2 - 1, f"\\{'^' * (picture.width - 2)}/", GOLD)
    else:
        canvas.draw(left, y - picture.height, picture)
