"""Contrast as WCAG 2 defines it."""

from functools import cache

from dy73_client.ui.kit.theme import rgb

LEAST_CONTRAST = 4.5


def luminance(colour):
    """Take a number in xterm's palette, or red, green and blue."""
    levels = [level / 255 for level in (rgb(colour) if isinstance(colour, int) else colour)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@cache
def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)
