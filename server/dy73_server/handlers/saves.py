"""Lists, loads and saves files, for the games that have a `SaveFormat`."""

import time
from functools import partial

from dy73.games.catalogue import newest
from dy73.games.game import Game
from dy73.games.outline import Options
from dy73.games.saving import NOT_OVERWRITTEN, SAVE, SAVE_NEW, SAVED, WRITING, Savable, SaveInfo
from dy73.notices import SaveListing
from dy73.requests import Act
from dy73_server.handlers.replies import Replies
from dy73_server.runtime.sessions import Session
from dy73_server.store.save_folder import SaveFolder, Written, digest_of
from dy73_server.store.store import Store
from dy73_server.tables.tables import Tables


class Saves:
    def __init__(self, store: Store, tables: Tables, replies: Replies) -> None:
        self._journal = store.journal
        self._tables = tables
        self._replies = replies
        formats = [rules.saves for rules in newest().values() if rules.saves]
        self._folders = {each.folder: SaveFolder(store.data_dir.path, each) for each in formats}

    def list_files(self, session: Session, number: int) -> None:
        def listing() -> list[SaveListing]:
            return [save for folder in self._folders.values() for save in folder.listing()]

        def answer(saves: list[SaveListing]) -> None:
            done = partial(self._replies.done, number=number, result=saves)
            self._replies.resume(session.player, number, done)

        self._replies.after_work(session, number, listing, answer)

    def load(self, session: Session, number: int, rules: type[Game], options: Options) -> bool:
        """Open a table from a file. Returns False if the options name none."""
        if (save_format := rules.saves) is None or "load" not in options:
            return False

        def open_table(saved: SaveInfo, current: Session) -> None:
            self._tables.attendance.check_arrived(current.player)
            loaded = {**options, **save_format.required_options(saved), "saved": saved}
            self._tables.lobby.open(current, rules, loaded, saved["names"], saved["computers"])
            self._replies.changed(current, number)

        def answer(saved: SaveInfo) -> None:
            self._replies.resume(session.player, number, partial(open_table, saved))

        read = partial(self._folders[save_format.folder].load, options["load"])
        self._replies.after_work(session, number, read, answer)
        return True

    def save(self, session: Session, number: int, request: Act) -> bool:
        """Write the game to a file. Returns False if the action is not one that saves."""
        if request.action not in (SAVE, SAVE_NEW):
            return False
        table, play, _ = self._tables.referee.check(session, request)
        player, game = session.player, play.game
        if not (table.rules.saves and isinstance(game, Savable)):
            return False
        folder = self._folders[table.rules.saves.folder]
        company = SaveInfo(
            names=table.seating.names,
            computers=[n for n, seat in enumerate(table.seating.seats) if seat.computer],
            written=time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime()),
        )
        data = game.file_contents(company)
        overwrite = game.file.name if request.action == SAVE else None
        new_name = self._name_for(table.id, player, folder)

        def report(written: Written) -> None:
            self._journal.release_file_name(table.id, player)
            self._journal.record_request(player, number)
            current = self._tables.registry.open.get(table.id)
            if current and self._tables.registry.is_ready(current):
                if written.not_overwritten:
                    why = f"{NOT_OVERWRITTEN}{written.not_overwritten} {overwrite}"
                    self._tables.referee.report(current, why)
                self._tables.referee.report(current, SAVED + written.name)
            self._replies.resume(player, number, partial(self._replies.applied, number=number))

        write = partial(folder.save, data, overwrite, new_name, set(game.file.digests))
        self._replies.after_work(session, number, write, report)
        # This is committed before the write begins, so the table knows its own file after a crash.
        self._tables.referee.report(table, WRITING + digest_of(data))
        return True

    def _name_for(self, table: int, player: int, folder: SaveFolder) -> str:
        """Choose a new file's name and journal it, so that a resend after a crash reuses it."""
        promised = self._journal.reserved_file_names()
        name = promised.get((table, player)) or folder.new_name(promised.values())
        self._journal.reserve_file_name(table, player, name)
        return name
