"""Stored games, which every later version must replay to the same events.

A new game, or a new version of one, gets its file from:
python -m tests.server.games.test_golden_replays
"""

import json

import pytest

from dy73.games.catalogue import RULES, SUPERSEDED, newest, rules_for, rules_of
from dy73.games.play import Play
from dy73.games.secrecy import every_seat
from dy73.notices import TICK
from dy73_server.games.catalogue import choose
from tests.harness import ROOT
from tests.server.games.playing import as_sent, random_moves, with_defaults

FOLDER = ROOT / "tests" / "fixtures" / "replays"
SEED = b"golden"
FILES = sorted(FOLDER.glob("*.json"))


def unmasked(play, value):
    """Return the value as plain data, with every secret shown."""
    return as_sent(play.seen_by(every_seat(play.game.seats), value))


def check(stored):
    rules = rules_of(stored["game"], stored["rules"])
    play = Play(rules, stored["seats"], stored["options"], SEED)
    steps = play.replay([step[:3] for step in stored["steps"]], stored["length"])
    assert unmasked(play, [step for step in steps if step[3] or step[2] != TICK]) == stored["steps"]
    assert unmasked(play, play.game.state()) == stored["state"]
    assert play.game.winners == stored["winners"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_stored_game_replays_as_it_was_played(path):
    check(json.loads(path.read_bytes()))


def test_every_version_of_every_game_has_a_stored_one():
    stored = [json.loads(path.read_bytes()) for path in FILES]
    present = {(rules.outline.name, rules.version) for rules in (*RULES, *SUPERSEDED)}
    assert present <= {(each["game"], each["rules"]) for each in stored}


def store(name, options, folder=FOLDER):
    filled = with_defaults(name, options)
    rules = rules_for(name, filled)
    path = folder / ("-".join([name, *map(str, options.values()), f"v{rules.version}"]) + ".json")
    if path.exists():
        return path
    seats = min(3, rules.outline.seat_range(filled)[1])
    play, steps = Play(rules, seats, filled, SEED), []
    limit = 20 if rules.outline.drop_in else 150 if seats == 1 else 900
    steered = options.get("mode") in ("arena", "trails") and options.get("speed") != "lockstep"
    for seat, action in random_moves(play, name, limit):
        if steered and action == TICK:
            for each in range(seats):  # well steered, snakes live to eat and grow
                if play.game.actions(each) and (turn := choose(play.game, each)):
                    steps.append([play.length, each, turn, play.take(each, turn)])
        elif steered and seat >= 0:
            continue
        if (events := play.take(seat, action)) or action != TICK:
            steps.append([play.length - 1, seat, action, events])
    game = play.game
    facts = {"game": name, "rules": rules.version, "seats": seats, "options": filled}
    facts |= {"length": play.length, "state": unmasked(play, game.state()), "winners": game.winners}
    lines = ",\n".join(map(json.dumps, unmasked(play, steps)))
    path.write_bytes(f'{json.dumps(facts)[:-1]}, "steps": [\n{lines}\n]}}\n'.encode())
    return path


if __name__ == "__main__":
    for game in newest():
        store(game, {})
    store("snake", {"mode": "arena", "level": "easy"})
    store("snake", {"mode": "trails", "level": "easy", "rounds": 2})
    store("snake", {"mode": "arena", "speed": "slow", "walls": "closing"})
    store("snake", {"mode": "trails", "speed": "lockstep", "rounds": 2})
    store("bingo", {"marking": "daub"})
    store("bingo", {"marking": "daub", "length": "quick"})
