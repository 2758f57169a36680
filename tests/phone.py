"""Emulated phones in a real Chromium, which are played by touch alone."""

import contextlib
import os
import re
import shutil
import socket
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from proxy import PortProxy

HOST = "dy73.test"  # unlike 127.0.0.1, a name on plain http is not a secure context
UPRIGHT, SIDEWAYS = (390, 664), (844, 390)
SECONDS = 30
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    names = (os.environ.get("DY73_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium():
    """A browser that can reach loopback, as `HOST`, and nothing else."""
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        arguments = [rules, "--no-proxy-server", *QUIET]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=arguments)


def phones_link(link, port=None):
    """The door's link as a phone opens it. `port` is that of a proxy in front of the door."""
    parts = urlsplit(link)
    return parts._replace(netloc=f"{HOST}:{port or parts.port}").geturl()


class NoWebSockets(PortProxy):
    """A network on which a WebSocket's request is never answered."""

    blocked = 0

    def _serve(self, client):
        if b"upgrade: websocket" in client.recv(4096, socket.MSG_PEEK).lower():
            self.blocked += 1
            with client:
                self._closed.wait()
        else:
            super()._serve(client)


class Phone:
    def __init__(self, browser, size=UPRIGHT, touch=True, scale=1):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            is_mobile=touch,
            has_touch=touch,
        )
        self.context.set_default_timeout(SECONDS * 1000)
        self.errors = []
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", self.errors.append)
        self.devtools = self.context.new_cdp_session(self.page)

    def close(self):
        self.context.close()
        assert not self.errors

    def join(self, link, name, there="What next?"):
        self.page.goto(link)
        self.see("call you")
        self.type(name)
        self.see(there)
        return self

    @property
    def lines(self):
        return self.page.locator("#words p").all_text_contents()

    @property
    def text(self):
        """The screen's words, with single spaces between them."""
        return " ".join(" ".join(self.lines).split())

    @property
    def buttons(self):
        return self.page.locator("#controls button:enabled").all_text_contents()

    def until(self, condition, seconds=SECONDS):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "\n".join([*self.lines, str(self.buttons)])
            self.page.wait_for_timeout(30)  # which also lets the page's events through
        return result

    def see(self, *texts):
        return self.until(lambda: next((text for text in texts if text in self.text), None))

    def see_curtain(self, text):
        expect(self.page.locator("#curtain")).to_be_visible(timeout=SECONDS * 1000)
        expect(self.page.locator("#curtain")).to_contain_text(text, timeout=SECONDS * 1000)

    def button(self, label):
        """The button whose label begins so."""
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).first

    def tap(self, label):
        self.button(label).tap()

    def tap_text(self, text, last=False):
        """Tap the picture, on the row that has this text."""
        self.see(text)
        lines = self.lines
        y = [y for y, line in enumerate(lines) if text in line][-1 if last else 0]
        self.tap_cell(lines[y].index(text), y)

    def tap_cell(self, x, y):
        box, rows = self.page.locator("#cells").bounding_box(), len(self.lines)
        columns = 44 if box["width"] < 500 else 80
        self.page.touchscreen.tap(
            box["x"] + (x + 0.5) * box["width"] / columns,
            box["y"] + (y + 0.5) * box["height"] / rows,
        )

    def type(self, text):
        """Type as a phone's keyboard does, with no key events, and then send the line."""
        field = self.page.get_by_role("textbox")
        field.tap()
        self.page.keyboard.insert_text(text)
        field.press("Enter")

    def swipe(self, way, pixels=40):
        across, down = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[way]
        for kind, far in (("touchStart", 0), ("touchMove", pixels), ("touchEnd", None)):
            points = [] if far is None else [{"x": 195 + across * far, "y": 250 + down * far}]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def turn(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
