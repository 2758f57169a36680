"""Stored games, which every later version must replay to the same events.

A new game, or a new version of one, gets its file from:
python -m tests.server.games.test_golden_replays
"""

import json

import pytest

from dy73.notices import TICK
from dy73_server.games import GAMES
from dy73_server.games.play import Play
from tests.harness import ROOT
from tests.server.games.playing import as_sent, random_moves, with_defaults

FOLDER = ROOT / "tests" / "fixtures" / "replays"
SEED = b"golden"
FILES = sorted(FOLDER.glob("*.json"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_stored_game_replays_as_it_was_played(path):
    stored = json.loads(path.read_bytes())
    play = Play(GAMES[stored["game"]], stored["seats"], stored["options"], SEED)
    steps = play.replay([step[:3] for step in stored["steps"]], stored["length"])
    assert as_sent([step for step in steps if step[3] or step[2] != TICK]) == stored["steps"]
    assert as_sent(play.game.state()) == stored["state"]
    assert play.game.winners == stored["winners"]


def test_every_game_has_a_stored_one_for_its_present_rules():
    stored = [json.loads(path.read_bytes()) for path in FILES]
    present = {(name, rules.version) for name, rules in GAMES.items()}
    assert present <= {(each["game"], each["rules"]) for each in stored}


def store(name, options):
    rules, whole = GAMES[name], with_defaults(name, options)
    path = FOLDER / ("-".join([name, *map(str, options.values()), f"v{rules.version}"]) + ".json")
    if path.exists():
        return
    seats = min(3, rules.seat_range(whole)[1])
    play, steps = Play(rules, seats, whole, SEED), []
    limit = 20 if rules.drop_in else 150 if seats == 1 else 900
    for seat, action in random_moves(play, name, limit):
        if options.get("mode") in ("arena", "trails") and action == TICK:
            for each in range(seats):  # well steered, snakes live to eat and grow
                if play.game.actions(each) and (turn := play.game.choose(each)):
                    steps.append([play.length, each, turn, play.take(each, turn)])
        elif options.get("mode") in ("arena", "trails") and seat >= 0:
            continue
        if (events := play.take(seat, action)) or action != TICK:
            steps.append([play.length - 1, seat, action, events])
    game = play.game
    facts = {"game": name, "rules": rules.version, "seats": seats, "options": whole}
    facts |= {"length": play.length, "state": game.state(), "winners": game.winners}
    lines = ",\n".join(map(json.dumps, steps))
    path.write_bytes(f'{json.dumps(facts)[:-1]}, "steps": [\n{lines}\n]}}\n'.encode())


if __name__ == "__main__":
    for game in GAMES:
        store(game, {})
    store("snake", {"mode": "arena", "level": "easy"})
    store("snake", {"mode": "trails", "level": "easy", "rounds": 2})
