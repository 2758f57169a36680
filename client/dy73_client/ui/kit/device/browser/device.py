"""The `Device` of a browser guest. It talks to the page in lines of JSON, through the door."""

import contextlib
import queue
import threading
from collections.abc import Callable
from typing import BinaryIO

import msgspec

from dy73.text import plain
from dy73_client.ui.kit.canvas import Canvas, FrameMetadata
from dy73_client.ui.kit.device.browser.buttons import controls_for
from dy73_client.ui.kit.device.browser.frames import FrameEncoder
from dy73_client.ui.kit.device.browser.messages import PageMessage, parse_message
from dy73_client.ui.kit.frame import SMALLEST_NARROW, SeenFrame, Tap
from dy73_client.ui.kit.hints import Hints
from dy73_client.ui.kit.keys import PASTED
from dy73_client.ui.kit.theme import Look

FRAMES_KEPT = 64  # a tap on an older frame is ignored
MISBEHAVED = "This page sent something that I do not understand. Reload it to carry on."


class Browser:
    def __init__(self, source: BinaryIO, sink: BinaryIO, drop: Callable[[], None]) -> None:
        """Wait for the page to give its size.

        `drop` is called on another thread if the page has gone, or has sent nonsense.
        """
        self.look = Look()
        self.round_trip = 0.0
        self._sink = sink
        self._writing = threading.Lock()
        self._inbox: queue.SimpleQueue[PageMessage | None] = queue.SimpleQueue()
        self._size = SMALLEST_NARROW
        self._encoder = FrameEncoder()
        self._number = 0  # of the latest frame sent
        self._frames: dict[int, SeenFrame] = {}
        self._title = ""
        self._secret: str | None = None
        self._beeps = False
        self._edit = 0
        threading.Thread(target=self._read, args=(source, drop), daemon=True).start()
        self.keys(None)

    def size(self) -> tuple[int, int]:
        return self._size

    def show(self, canvas: Canvas, seen: SeenFrame) -> None:
        frame = self._encoder.changes(canvas, self._details(canvas.metadata, seen.hints))
        if self._beeps:
            frame["beep"], self._beeps = True, False
        # Two screens may look alike, and a tap must still tell them apart.
        latest = self._frames.get(self._number)
        if frame or latest is None or latest.screen is not seen.screen:
            self._number += 1
            self._frames.pop(self._number - FRAMES_KEPT, None)
            self._send({"frame": self._number, **frame})
        self._frames[self._number] = seen

    def _details(self, metadata: FrameMetadata, hints: Hints) -> dict[str, object]:
        field = metadata.text_field
        return {
            "title": self._title,
            "yourTurn": metadata.your_turn,
            "notice": metadata.notice,
            "selectedRow": metadata.cursor[1] if metadata.cursor else None,
            "controls": controls_for(tuple(hints)),
            "field": {**field._asdict(), "edit": self._edit} if field else None,
            "secret": self._secret,
        }

    def share_link(self, link: str) -> None:
        """Give the page the secret of the door's latest link, so that it can come back in."""
        self._secret = link.partition("#")[2]

    def end(self, kind: str, text: str) -> None:
        """Tell the page that no more frames will come, and why."""
        self._send({"end": kind, "text": text})

    def keys(self, timeout: float | None) -> list[str]:
        messages = []
        with contextlib.suppress(queue.Empty):
            messages.append(self._inbox.get(timeout=timeout))
        while not self._inbox.empty():
            messages.append(self._inbox.get())
        return [key for message in messages if message for key in self._take(message)]

    def wake(self) -> None:
        self._inbox.put(None)

    def repaint(self) -> None:
        self._encoder = FrameEncoder()

    def beep(self) -> None:
        self._beeps = True

    def set_title(self, text: str) -> None:
        self._title = plain(text)

    def report_mouse(self, wanted: bool) -> None:
        """Do nothing: the page always takes taps."""

    def copy(self, text: str) -> bool:
        return False  # a page on plain http has no clipboard

    def _take(self, message: PageMessage) -> list[str]:
        """Act on a message, and return the keys that it stands for."""
        if message.size:
            self._size, self.look = message.size, Look(touch=message.touch)
        if message.repaint:
            self.repaint()
            self._edit = 0
        if message.round_trip is not None:
            self.round_trip = message.round_trip
        seen = self._frames.get(message.frame)
        if message.key:
            return [Tap(message.key, seen, typed=True) if seen else message.key]
        if not seen:
            return []
        if message.text is not None and self._frames[self._number].metadata.text_field:
            self._edit = message.edit
            text = plain(f"[{message.text}]")[1:-1]  # the brackets keep a space at either end
            keys = ["end", "clear", PASTED + text, *(["enter"] if message.submit else [])]
            # Typing may relabel the buttons, which does not change what Enter in the input means.
            return [Tap(key, seen._replace(hints=[])) for key in keys]
        if message.cell:
            return [Tap("click", seen, message.cell, message.lower_half)]
        return [Tap(message.button, seen)] if message.button else []

    def _read(self, source: BinaryIO, drop: Callable[[], None]) -> None:
        try:
            for line in source:
                self._inbox.put(parse_message(line))
        except ValueError:
            self.end("misbehaved", MISBEHAVED)
        finally:
            drop()

    def _send(self, message: dict[str, object]) -> None:
        with self._writing, contextlib.suppress(OSError):  # `_read` notices if the door has gone
            self._sink.write(msgspec.json.encode(message) + b"\n")
            self._sink.flush()
