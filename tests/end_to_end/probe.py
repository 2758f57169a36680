"""A program that uses all of `Terminal` and none of the screens.

The first row is a line to edit, between borders 20 cells apart, and the third lists the named keys.
Enter copies the line, and Tab turns the mouse off or on.
"""

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.terminal import Terminal
from dy73_client.ui.kit.keys import INTERRUPT, PASTED, Click
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import ALERT, Look
from dy73_client.ui.kit.widgets import LineEditor


def main():
    editor, named = LineEditor(100), []
    with Terminal() as terminal:
        while INTERRUPT not in named:
            canvas = Canvas(*terminal.size(), Look(terminal.palette.colours, terminal.ascii_only))
            canvas.put(0, 0, f"│{' ' * 20}│")
            canvas.part(1, 0, 20, 1).put(0, 0, editor.text, ALERT)
            canvas.point(1 + width(editor.text[: editor.cursor]), 0)
            canvas.put(0, 1, "─" * 22)
            canvas.put(0, 2, " ".join(["keys:", *named]))
            terminal.report_mouse(named.count("tab") % 2 == 0)
            terminal.set_title(f"probe\x1b\x07 {editor.text}")
            terminal.show(canvas)
            for key in terminal.keys(None):
                editor.press(key)
                if key == "enter":
                    terminal.copy(editor.text)
                if isinstance(key, Click):
                    named.append(f"{key}@{key.x},{key.y}")
                elif len(key) > 1 and key != "left" and not key.startswith(PASTED):
                    named.append(key)


if __name__ == "__main__":
    main()
