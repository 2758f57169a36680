"""Cheese Mine in a real terminal, against a friend."""

from dy73_server import Server
from tests.harness import Time
from tests.terminal import DOWN, ENTER


def test_a_choice_is_one_key_and_is_kept_secret_until_the_reveal(home, dy73, connect):
    with Server(home / "server", seed=1, _monotonic=Time()) as server:
        friend = connect(server, "Bo")
        friend.open("cheese-mine")
        client = dy73("play", "cheese-mine", "--name", "Ada")
        client.choose("Join Bo")
        friend.wait(lambda view: len(view.seats) == 2)
        friend.start()
        load = friend.view.state["carried"][0]
        client.see(f"Bank {load} for sure")
        client.send(ENTER + ENTER)
        if client.press(DOWN, "Your choice", "Choose again") == "Choose again":
            client.press(DOWN, "Your choice")  # the first came too soon after the dice
        assert "▼ DIG" in client.text and "Waiting for Bo" in client.text
        assert friend.wait(lambda view: view.state["chosen"] == [1]).state["choices"] == [None] * 2
        friend.act("climb")
        client.see(f"Bo climbs out with {load}.")
        assert friend.view.state["history"][0]["dug"] == [1]
