"""The invite's code gets into nothing that a guest in a browser can read."""

import pytest

from dy73.invite import parse_invite
from tests.harness import seat_together


@pytest.mark.parametrize(("game", "verb"), [("earthling", "answer"), ("dice", "roll d20 #")])
def test_a_pasted_invite_gets_into_no_guide_or_replay(server, ada, bo, refused, game, verb):
    seat_together(game, ada, bo)
    ada.wait(lambda view: view.actions)
    code = parse_invite(server.invite).code
    for pasted in (server.invite, code.upper().replace("-", " ")):
        refused("illegal", "has the invite's code", ada.act, f"{verb} {pasted}")
    step = ada.view.step
    ada.act(f"{verb} {code[:9]}")
    assert ada.view.step > step


def test_no_name_can_hold_the_code(server, ada, connect, refused):
    code = parse_invite(server.invite).code
    refused("illegal", "Your name has the invite's code", connect, server, f"/{code}")
    ada.open("high-die")
    refused("illegal", "That name has the invite's code", ada.add_guest, code.upper())
    assert ada.view.seats == ["Ada"]
