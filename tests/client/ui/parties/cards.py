"""Every game's card, with the footer that leaves it least room, and the rules behind it."""

from contextlib import closing

from dy73_client import Player
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.teaching import CardAtTable, CardBeforeTable
from dy73_client.ui.table.waiting_room import WaitingRoom


def _different_rules():
    entries = (game.played_with(each.options) for game in GAMES.values() for each in game.lessons)
    return [entry.full_rules() for entry in {entry.rules: entry for entry in entries}.values()]


def screens(session, others):
    player, room, mine = session.player, Room(session), GAMES["cheese-mine"]
    with closing(Player(player.invite, others[0])) as reader:
        player.join(reader.open(mine.outline.name))
        reader.add_guest(others[1])
        view = player.wait(lambda view: len(view.seats) == 3)
        session.views.clear()
        yield "card opener idle", WaitingRoom(room, mine, view)
        reader.needs_to_read = lambda view: True
        reader.start()
        view = player.wait(lambda view: view.started)
        for game in GAMES.values():
            for lesson in game.lessons:
                card = CardAtTable(room, game, lesson, view)
                card._reading = lesson.name == "liars-dice"
                yield f"card {lesson.name}", card
        for rules in _different_rules():
            yield "card's full rules", rules
    yield "card before a table", CardBeforeTable(mine.title, mine.lesson, mine.full_rules())
