"""Moments from Ask an Earthling, with two seats and with twelve, for the gallery of screens."""

import time
from dataclasses import replace
from itertools import cycle

from dy73.games.earthling import MAX_ANSWER
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.room import Room

ENTRY = GAMES["earthling"]
LONG_QUESTION = (
    "{} is moving in on my street, and arrives on Tuesday. What should I warn everyone about?"
)
GUESS = "keeping a foot quiet"
SHORT_ANSWERS = ["a sleeping bag for toes", "Puppets"]
LONG_ANSWERS = [
    "靴下" * (MAX_ANSWER // 2),
    "🧦" * MAX_ANSWER,
    "W" * MAX_ANSWER,
    *(f"{n} is how many times I have asked them to stop singing at me" for n in range(10, 17)),
    *["<b>snacks</b>"] * 2,
]


def play(player, guests, answers, favourites):
    """Play a game at one device, and return its views as a replay has them.

    Each seat votes for the first of its `favourites` that it may, or else for anything.
    """
    player.open("earthling")
    for name in guests:
        player.add_guest(name)
    player.start()
    while not (view := player.wait(lambda view: view.actions or view.over)).over:
        seat = next(seat for seat in view.mine if view.seat_actions[seat])
        if shown := view.state["answers"]:
            liked = [f"vote {shown.index(text)}" for text in favourites(seat) if text in shown]
            action = next(each for each in [*liked, *view.actions] if each in view.actions)
        else:
            action = f"answer {answers[seat]}"
        player.act(action, seat=seat)
    views = list(player.replay(view.table))
    player.leave()
    return views


def screens(session, others):
    names = [name for name in others if name]
    two = play(session.player, names[:1], SHORT_ANSWERS, lambda seat: SHORT_ANSWERS[:1])
    two = [_asking(view, "What is a shoe for?") for view in two]
    yield "earthling writing for 2", _typing(_table(session, _first(two, "answer")), "for feet")
    voting = _table(session, _first(two, "vote"))
    voting.press("down")
    yield "earthling voting for 2", voting
    yield "earthling winner for 2", _revealing(session, two, "author")
    yield "earthling result for 2", _finished(session, two)
    yield "earthling rules", ENTRY.rules_page()

    more = zip(cycle(names), "abcdefghijk"[len(names) :])
    guests = [*names, *(name[:-1] + letter for name, letter in more)][:11]
    twelve = play(session.player, guests, LONG_ANSWERS, lambda seat: LONG_ANSWERS[seat // 9 :])
    twelve = [_asking(view, LONG_QUESTION.format(names[0])) for view in twelve]
    writing = _table(session, _first(twelve, "answer", chosen=5), mine=[11])
    yield "earthling writing for 12", _typing(writing, "!" * MAX_ANSWER + " too long")
    voting = _table(session, _first(twelve, "vote", chosen=5), mine=[11])
    voting.press("up")
    yield "earthling voting for 12", voting
    yield "earthling hand-over for 12", _table(session, _first(twelve, "vote"), mine=[0, 1])
    yield "earthling winner for 12", _revealing(session, twelve, "author")
    yield "earthling Guide for 12", _revealing(session, twelve, "guide")
    result = _finished(session, twelve)
    yield "earthling who wrote what", result._board.results_screen()
    result.press("b")
    yield "earthling last board for 12", result


def _asking(view, question):
    """The view with this question and `GUESS`, whichever the server happened to choose."""

    def known(text):
        return text if text in SHORT_ANSWERS + LONG_ANSWERS else GUESS

    def reworded(verdict):
        answers = [each | {"text": known(each["text"])} for each in verdict["answers"]]
        return verdict | {"question": question, "answers": answers}

    state = view.state | {"question": question, "answers": list(map(known, view.state["answers"]))}
    return replace(view, state=state, events=list(map(reworded, view.events)))


def _first(views, verb, chosen=0):
    """The first view of the second round in which so many have answered, or voted."""
    return next(
        view
        for view in views
        if view.state["round"] == 2
        and len(view.state["chosen"]) == chosen
        and any(action.startswith(verb) for action in view.seat_actions[-1])
    )


def _table(session, view, mine=(0,)):
    view = replace(view, mine=list(mine), deadline=time.monotonic() + 600)
    session.views.clear()
    return LiveTable(Room(session), ENTRY, view)


def _typing(table, text):
    for letter in text:
        table.press(letter)
    return table


def _before_the_last_verdict(session, views):
    return _table(session, [view for view in views if view.state["answers"]][-1])


def _revealing(session, views, part):
    """The last round's reveal, held as the winning answer reaches this part."""
    table, now = _before_the_last_verdict(session, views), time.perf_counter()
    table._playback.add(replace(views[-1], mine=[0]))
    table._playback.update(now, pace=1)
    reveal = table._board.reveal
    while not (reveal.moment.part == part and reveal.moment.entry.won):
        table._playback.update(now := now + 10, pace=1)
        assert table._playback.busy
    return table


def _finished(session, views):
    table = _before_the_last_verdict(session, views)
    session.views.append(replace(views[-1], mine=[0]))
    table.update(time.perf_counter())
    return table
