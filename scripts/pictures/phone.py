"""The picture of a terminal and an emulated phone in one game. It needs Chromium."""

import io
from contextlib import closing

from PIL import Image, ImageDraw

from bench.stage import Stage
from pictures import shots
from pictures.painter import Painter
from pictures.playing import film, launch_client, say
from tests.phone import Phone, chromium, phones_link

SEED = 3
GUEST = "Zoë"
MARGIN, BEZEL = 16, 12
CASE = "#555555"


def picture(painter: Painter) -> Image.Image:
    with chromium() as browser, Stage(SEED, web=True) as stage, closing(Phone(browser)) as phone:
        stage.open("liars-dice", rivals=2)
        phone.join(phones_link(stage.link), GUEST).tap("free seat")
        phone.until(lambda: GUEST in stage.view.seats)
        stage.start()
        stage.act(0, "bid 2 3")
        client = launch_client(stage)
        stage.act(1, "bid 3 3")
        stage.act(2, "bid 4 6")
        say(stage, Cy="trust me", Bo="i have never told a lie")
        phone.button("liar!").wait_for()
        terminal = painter.picture(shots.still(film(client, 4)))
        return _side_by_side(terminal, Image.open(io.BytesIO(phone.page.screenshot())))


def _side_by_side(terminal: Image.Image, phone: Image.Image) -> Image.Image:
    height = phone.height + 2 * BEZEL
    left = terminal.width + 2 * BEZEL + MARGIN
    both = Image.new("RGBA", (left + phone.width + 2 * BEZEL, height))
    pen, top = ImageDraw.Draw(both), (height - terminal.height) // 2
    window = (0, top - 2 * BEZEL, left - MARGIN - 1, top + terminal.height + BEZEL)
    pen.rounded_rectangle(window, BEZEL // 2, CASE)
    pen.rounded_rectangle((left, 0, both.width - 1, height - 1), 2 * BEZEL, CASE)
    both.paste(terminal, (BEZEL, top))
    both.paste(phone, (left + BEZEL, BEZEL))
    return both
