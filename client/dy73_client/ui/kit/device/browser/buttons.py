"""Turns a screen's hints into the page's buttons. A key always gets the same place."""

from functools import lru_cache

from msgspec import Struct

from dy73_client.ui.kit.hints import Hint

_FIXED_PLACES = {
    "Esc": "leave", "7-0": "react", "?": "rules", "C": "aside", "P": "aside",
    # These answer a question that can come at any time, so they keep clear of a game's moves.
    "Ctrl-Y": "aside", "Ctrl-N": "rules",
}  # fmt: skip
_OWN_PLACES = ("first", "second", "third")  # for the keys that are particular to a screen


class Button(Struct, rename="camel"):
    label: str
    key: str = ""
    starts_typing: bool = False
    choices: tuple["Button", ...] = ()  # what it opens, if it presses no key itself


class Controls(Struct):
    buttons: dict[str, Button]  # by place. An arrow's place is its key
    remark: str
    swipes: bool  # whether a swipe on the picture presses an arrow. If not, it scrolls


@lru_cache(16)
def controls_for(hints: tuple[Hint, ...]) -> Controls:
    buttons: dict[str, Button] = {}
    own: list[Button] = []
    displaced: list[Button] = []
    for hint in hints:
        buttons |= {arrow: Button(hint.words, arrow) for arrow in hint.arrows}
        if hint.pressed or hint.choices:
            place = _fixed_place(hint)
            if place and place not in buttons:
                buttons[place] = _button(hint)
            else:
                (displaced if place else own).append(_button(hint))
    own += displaced
    if len(own) > len(_OWN_PLACES):
        last = len(_OWN_PLACES) - 1
        rest = [choice for button in own[last:] for choice in button.choices or [button]]
        own[last:] = [Button("…", choices=tuple(rest))]
    buttons |= zip(_OWN_PLACES, own, strict=False)
    remark = " ".join(hint.words for hint in hints if not hint.key)
    return Controls(buttons, remark, swipes=any(hint.key == "Arrows" for hint in hints))


def _fixed_place(hint: Hint) -> str | None:
    if hint.main:
        return "main"
    return "talk" if hint.starts_typing else _FIXED_PLACES.get(hint.key)


def _button(hint: Hint) -> Button:
    return Button(hint.words, hint.pressed, hint.starts_typing, tuple(map(_button, hint.choices)))
