"""Every board, drawn as text from the views of real games."""

import random
import re
import time
from collections.abc import Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from wcwidth import wcswidth

from dy73.games.bingo.types import BALLS
from dy73.games.catalogue import newest
from dy73.games.snake.types import SNAKE
from dy73_client import Player
from dy73_client.local.settings import Settings
from dy73_client.ui.games.bingo import words as bingo_words
from dy73_client.ui.games.bingo.status import StatusPage
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.snake import menu as snake_menu
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.extras import HELP
from dy73_client.ui.screens.replays import ReplayList, ReplayScreen
from dy73_client.ui.session import voice
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.result_banner import headline_of
from dy73_server import Server
from tests.client.roller.test_reference import ROWS
from tests.client.ui.gallery import mostly_careful
from tests.harness import play_in_party, play_out

ROLLS = ["4d6kh3", "200d6!", "6x 4dF # 李雷", "d20 vs DY-73", "d20cs>2 / d8", "1+1"]
GUESTS = ["李雷 🧀", "Wolfeschlegelsteinhausen", "Zoe\u0301", "Ada", "Bo"]


def shown(screen, size=(80, 24), ascii_only=False):
    canvas = Canvas(*size, Look(ascii_only=ascii_only))
    screen.draw(canvas)
    return canvas.text()


@cache
def finished_game(game, guests, name="Ada", seed=3, mode="arena"):
    """Every view of a game between guests. Tests share these views, so they must not alter them."""
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data"), seed=seed) as server,
        closing(Player(server.invite, name)) as player,
    ):
        player.open(game, **{"mode": mode, "speed": "lockstep"} if game == "snake" else {})
        for guest in GUESTS[:guests]:
            player.add_guest(guest)
        player.start()
        if game == "dice":
            for roll in ROLLS:
                player.act(f"roll {roll}")
            player.act("gmroll 2x d20+5 / d8 ac 12 claws; 40x d4 dc 2")
            player.close_table(player.view.table)
        elif game == "bingo":
            play_out(player, choose=lambda view: "draw")
        elif game == "snake":
            play_out(player, choose=lambda view: "up")
        else:
            play_out(player, choose=partial(mostly_careful, chance=random.Random(1)))
        return list(player.replay(player.view.table))


def test_the_dice_table_shows_every_roll_of_the_reference(server, connect):
    ada = connect(server, "Ada")
    ada.open("dice")
    ada.start()
    playback = Playback(GAMES["dice"], ada.view)
    for expression, _, _ in ROWS:
        ada.act(f"roll {expression}")
        playback.add(ada.view)
        playback.skip()
        assert playback.board.events[-1]["expression"] == expression
        assert "Ada" in shown(playback)


def test_a_key_that_no_board_reads_may_hold_anything():
    view = finished_game("high-die", 1)[-1]
    extra = {"later": {"seat": 99, "face": 0}, "target": 99}
    events = [event | extra for event in view.events]
    later = replace(view, state=view.state | extra, events=events)
    assert Playback(GAMES["high-die"], later).board.verdict()


def test_every_game_has_a_board():
    outlines = {name: rules.outline for name, rules in newest().items()}
    assert {name: game.outline for name, game in GAMES.items()} == outlines


def test_snakes_menu_offers_only_what_its_rules_take():
    offered = {field.key: {item.value for item in field.values} for field in snake_menu.FIELDS}
    assert offered.keys() == SNAKE.choices.keys()
    assert all(values <= set(SNAKE.choices[key]) for key, values in offered.items())


@pytest.mark.parametrize(
    ("game", "guests"),
    [
        *((game, n) for game in ("high-die", "doubles", "best-of-five", "bingo") for n in (1, 5)),
        ("cheese-galaxy", 3),
        ("snake", 5),
        ("liars-dice", 1),
        ("dice", 1),
    ],
)
def test_a_whole_game_can_be_shown_and_ends_with_its_result(game, guests):
    """Each kind of event is animated the first time that it comes, and so is the game's end."""
    views = finished_game(game, guests, **{"mode": "trails"} if game == "snake" else {})
    playback = Playback(GAMES[game], views[0])
    now, seen, lines = time.perf_counter(), set(), set()
    for view in views[1:]:
        playback.add(view)
        kinds = {(event["kind"], event.get("face")) for event in view.events[-2:]}
        animated = not kinds <= seen or view.step == views[-1].step
        seen |= kinds
        while playback.busy:
            playback.update(now := now + 0.5, pace=1 if animated else 0)
            playback.board.draw(Canvas(80, 23 if playback.real_time else 17))
        if animated:
            lines.update(shown(playback).split("\n"))
    assert max(map(wcswidth, lines)) <= 80
    verdict = playback.board.verdict()
    assert verdict in shown(playback) and verdict in shown(playback, (200, 60))
    assert shown(playback, ascii_only=True).isascii()


@pytest.mark.parametrize("game", list(GAMES))
def test_a_replay_takes_any_key_at_any_moment(game):
    views = finished_game(game, 1)
    replay, chance = ReplayScreen(SimpleNamespace(settings=Settings()), views), random.Random(1)
    for key in [*chance.choices(["left", "right", "up", "down", "home", "end", " "], k=30), "end"]:
        replay.press(key)
        replay.update(time.perf_counter())
        text = shown(replay)
    assert "★" in text and replay.hints()[-1][1] == f"{len(views)}/{len(views)}"


def ending(views, **facts):
    """Its playback, had the game ended with these facts."""
    playback = Playback(GAMES[views[0].game], views[-2])
    playback.add(replace(views[-1], _facts=views[-1]._facts | facts))
    playback.skip()
    return playback


@pytest.mark.parametrize("game", ["high-die", "cheese-galaxy", "bingo", "snake"])
def test_a_win_in_a_leavers_seat_is_dy73s_and_counts_for_nobody(game):
    views = finished_game(game, 2, "Cy")
    playback = ending(views, winners=[0], placings=[3, 1, 1], outcomes=["left", "drew", "drew"])
    assert "DY-73 (in Cy's seat)" in shown(playback) and "Cy (left)" in shown(playback)
    assert not any(map(playback.board.seats.has_won, range(3)))
    assert playback.feed.entries[-1].text.removeprefix("DY-73: ") in voice.I_WIN.templates


def test_a_win_by_an_absent_owners_card_counts_for_nobody():
    views = finished_game("bingo", 1, "Cy")
    text = shown(ending(views, winners=[0], placings=[1, 2], outcomes=["unowned", "lost"]))
    assert "Cy's card wins! That counts for nobody." in text and "Cy (absent)" in text


def test_the_list_of_replays_stars_whoever_the_leaderboard_credited():
    game = {"table": 1, "game": "snake", "seats": ["Ada", "Bo"], "closed": False, "time": 1e9}
    assert "★Bo, Ada" in shown(ReplayList(None, [game | {"winners": [0], "credited": [1]}]))


PARTY = {"leg": 1, "game": 1, "colours": {"Cy": 0, GUESTS[0]: 1}}


@pytest.mark.parametrize(
    "facts", [{"winners": []}, {"winners": [0]}, {"winners": [0], "party": PARTY}]
)
def test_the_result_crowns_whoever_is_first_because_another_left(facts):
    views = finished_game("high-die", 1, "Cy")
    playback = ending(views, placings=[2, 1], outcomes=["left", "won"], **facts)
    assert f"{GUESTS[0]} wins, as leaving counts as last" in shown(playback)
    assert headline_of(playback.board).text.endswith(" wins") and playback.board.seats.has_won(1)
    assert GUESTS[0] in playback.feed.entries[-1].text


def test_two_at_a_keyboard_keep_their_keys_whoever_goes_first(server, connect):
    ada = connect(server, "Ada")
    ada.join_party()
    ada.add_guest("Gus")
    play_in_party([ada], "high-die")
    ada.vote("snake")
    view = ada.wait(lambda view: view.game == "snake" and view.started)
    assert view.seats == ["Gus", "Ada"]
    hints = Playback(GAMES["snake"], view).board.hints()
    assert [hint[:2] for hint in hints] == [("Arrows", "Ada"), ("WASD", "Gus")]


@pytest.mark.parametrize(("speed", "prompts"), [("slow", False), ("lockstep", True)])
def test_a_lone_snake_is_asked_for_a_move_only_in_lockstep(server, connect, speed, prompts):
    ada = connect(server, "Ada")
    ada.open("snake", mode="arena", speed=speed)
    ada.start()
    text = shown(Playback(GAMES["snake"], ada.view), (200, 50))
    assert "Enter to roll" not in text
    assert ("Your turn" in text) == prompts


@pytest.mark.parametrize("up", ["w", "z"], ids=["QWERTY", "AZERTY"])
def test_the_second_player_at_a_keyboard_steers_with_the_left_hand(up):
    view, sent = replace(finished_game("snake", 1)[1], mine=[0, 1]), []
    player = SimpleNamespace(steer=lambda way, seat, tick: sent.append((seat, way)))
    session = SimpleNamespace(player=player, app=SimpleNamespace(seen_frame_time=0.0))
    board = Playback(GAMES["snake"], view).board
    for key in ("down", up):
        board.press(key, SimpleNamespace(session=session))
    assert sent == [(0, "down"), (1, "up")]


def test_a_shared_full_house_names_whoever_stayed_to_the_end():
    views = finished_game("bingo", 1, "Cy")
    shared = {"winners": [0, 1], "placings": [2, 1]}
    assert "DY-73 (in Cy's seat) and" in shown(ending(views, **shared, outcomes=["left", "won"]))
    playback = ending(views, **shared, outcomes=["won", "won"])
    assert "Full house! Cy and" in shown(playback)
    playback.add(
        replace(playback.view, _facts=playback.view._facts | {"presence": ["left", "here"]})
    )
    playback.skip()
    assert "Full house! Cy and" in shown(playback)


def test_a_replay_asks_only_for_the_views_that_it_shows():
    views, asked = finished_game("dice", 1), []

    class Long(Sequence):
        def __len__(self):
            return 100_000

        def __getitem__(self, index):
            asked.append(index)
            return views[min(index, len(views) - 1)]

    replay = ReplayScreen(SimpleNamespace(settings=Settings()), Long())
    for key in ("down", "right", "end"):
        replay.press(key)
    assert "★" in shown(replay) and len(asked) < 10


def test_the_chosen_target_stays_chosen_when_the_company_changes():
    views = finished_game("cheese-galaxy", 3)
    view = replace(next(view for view in views if view.state["choosing"]), mine=[0, 1, 2, 3])
    playback = Playback(GAMES["cheese-galaxy"], view)
    playback.board.press("left", None)
    before = shown(playback)
    playback.add(replace(view, seq=view.seq + 1))
    playback.skip()
    assert shown(playback) == before != shown(Playback(GAMES["cheese-galaxy"], view))


def test_other_players_rolls_never_take_most_of_a_timed_turn_to_show():
    first, *others, mine = finished_game("best-of-five", 5)[:7]
    mine = replace(mine, mine=[0], deadline=time.monotonic() + 16)
    playback = Playback(GAMES["best-of-five"], first)
    for view in (*others, mine):
        playback.add(view)
    playback.update(mine.deadline - 13, 1)
    assert playback.busy
    playback.update(mine.deadline - 11, 1)
    assert "Your turn" in shown(playback)


def test_the_square_shown_is_the_square_after_each_tactic():
    faces, seeds = set(), count()
    while len(faces) < 6:
        views = finished_game("cheese-galaxy", 1, seed=next(seeds))
        playback = Playback(GAMES["cheese-galaxy"], views[0])
        for view in views[1:]:
            playback.add(view)
            playback.skip()
            faces |= {event["face"] for event in view.events[-2:] if event["kind"] == "tactics"}
            playback.board_wanted = True
            square = int(re.search(r" 1 Ada +(\d+)", shown(playback))[1])
            assert square == min(view.state["positions"][0], 64)


def test_bingo_status_shows_six_cards_and_all_the_draws_at_80_by_24():
    last = deepcopy(finished_game("bingo", 5)[-1])
    last.state["drawn"] += [ball for ball in range(1, 91) if ball not in last.state["drawn"]]
    text = shown(StatusPage(Playback(GAMES["bingo"], last).board))
    flowing = " ".join(text.split())
    assert " ".join(map(str, last.state["drawn"])) in flowing
    assert " ".join(map(str, range(1, 91))) in flowing
    for card in last.state["cards"]:
        for row in card:
            assert "".join(f"{n:>2}*" if n else " · " for n in row).strip() in text
    assert text.count("house") == 6


@pytest.mark.parametrize("text", [HELP, *(game.rules for game in GAMES.values())])
def test_help_and_rules_fit_the_screen_whole(text):
    words = [word for word in shown(Page("", text)).split()[1:] if word.strip("·+▀▄")]
    assert words == [word for word in text.split() if word.strip("+")]


def test_every_ball_has_its_own_nickname():
    assert len(set(bingo_words.NICKNAMES.values())) == BALLS
    assert [bingo_words.NICKNAMES[n] for n in (22, 66, 90)] == [
        "Two little ducks",
        "Clickety click",
        "Top of the shop",
    ]
