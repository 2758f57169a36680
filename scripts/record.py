"""Make the pictures in docs/pictures, by playing the real client in a pty. Needs Linux."""

import argparse
import sys
from functools import cache
from pathlib import Path

from bench import ROOT
from pictures import gif, party, phone, scenes, shots
from pictures.painter import FONT, Painter, load_fonts

PICTURES = [*scenes.SCENES, *party.STILLS, "phone", "evening"]


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", metavar="PICTURE", nargs="*", help=f"any of: {', '.join(PICTURES)}")
    add("--font", metavar="FILE", default=FONT, help=f"a monospaced font, in place of {FONT}")
    add("--into", metavar="DIR", type=Path, default=ROOT / "docs" / "pictures", help="the folder")
    arguments = parser.parse_args(words)
    names = [Path(name).stem for name in arguments.names] or PICTURES
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"There is no picture called {unknown[0]}. Choose from: {', '.join(PICTURES)}")
    try:
        painter = Painter(*load_fonts(arguments.font))
    except OSError:
        parser.error(
            f"The font {arguments.font} is missing or unreadable. Install DejaVu Sans Mono"
            " (fonts-dejavu-core on Debian), or name a font's file with --font."
        )
    arguments.into.mkdir(parents=True, exist_ok=True)
    party_shots = cache(party.shoot)
    for name in names:
        if name == "evening":
            frames = [
                frame for scene in party.EVENING for frame in shots.clip(party_shots()[scene])
            ]
            path = arguments.into / "evening.gif"
            path.write_bytes(gif.encode(frames, painter))
            length = f", {sum(duration for _, duration in frames) / 1000:.1f} seconds"
        elif name == "phone":
            path, length = arguments.into / "phone.png", ""
            phone.picture(painter).save(path, optimize=True)
        else:
            path, length = arguments.into / f"{name}.png", ""
            shot = party_shots()[name] if name in party.STILLS else scenes.shoot(name)
            painter.picture(shots.still(shot)).save(path, optimize=True)
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB{length}", flush=True)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except shots.PrivacyLeak as leak:
        sys.exit(str(leak))
