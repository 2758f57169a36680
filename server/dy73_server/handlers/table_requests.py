"""The requests at a table that may have to wait: for a saved game's file, or for the seed."""

import time
from functools import partial

from dy73.games.catalogue import newest
from dy73.games.saving import NOT_OVERWRITTEN, SAVE, SAVE_NEW, SAVED, WRITING, Savable, SaveInfo
from dy73.notices import SaveListing
from dy73.refusal import Refused
from dy73.requests import Act, Open, Start, Steer
from dy73_server.handlers.invite_guard import refuse_if_it_has_code
from dy73_server.handlers.replies import Replies
from dy73_server.runtime.sessions import Session
from dy73_server.store.save_folder import SaveFolder, Written, digest_of
from dy73_server.store.store import Store
from dy73_server.tables.options import checked_options, rules_named
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables


class TableRequests:
    def __init__(self, store: Store, tables: Tables, replies: Replies) -> None:
        self._journal, self._tables, self._replies = store.journal, tables, replies
        self._data_dir = store.data_dir
        formats = [rules.saves for rules in newest().values() if rules.saves]
        self._folders = {each.folder: SaveFolder(store.data_dir.path, each) for each in formats}

    def open(self, session: Session, number: int, request: Open) -> None:
        """Open a table, for a new game or for one that is first loaded from a file."""
        rules = rules_named(request.game)
        options, save_format = checked_options(rules, request.options), rules.saves
        if save_format is None or "load" not in options:
            self._tables.lobby.open(session, rules, options)
            return self._replies.changed(session, number)

        def open_loaded(saved: SaveInfo, current: Session) -> None:
            self._tables.attendance.check_arrived(current.player)
            loaded = {**options, **save_format.required_options(saved), "saved": saved}
            self._tables.lobby.open(current, rules, loaded, saved["names"], saved["computers"])
            self._replies.changed(current, number)

        def answer(saved: SaveInfo) -> None:
            self._replies.resume(session.player, number, partial(open_loaded, saved))

        read = partial(self._folders[save_format.folder].load, options["load"])
        return self._replies.after_work(session, number, read, answer)

    def list_saves(self, session: Session, number: int, _: object) -> None:
        def listing() -> list[SaveListing]:
            return [save for folder in self._folders.values() for save in folder.listing()]

        def answer(saves: list[SaveListing]) -> None:
            done = partial(self._replies.done, number=number, result=saves)
            self._replies.resume(session.player, number, done)

        self._replies.after_work(session, number, listing, answer)

    def act(self, session: Session, number: int, request: Act) -> None:
        refuse_if_it_has_code("That", request.action, self._data_dir.code)
        self._check_nobody_is_reading(session)
        if not (request.action in (SAVE, SAVE_NEW) and self._save(session, number, request)):
            self._tables.referee.act(session, request, number)
            self._replies.applied(session, number)

    def steer(self, session: Session, number: int, request: Steer) -> None:
        self._check_nobody_is_reading(session)
        self._tables.referee.steer(session, request, number)
        self._replies.applied(session, number)

    def _check_nobody_is_reading(self, session: Session) -> None:
        table = self._tables.attendance.table_of(session.player)
        if table and table.readers:
            raise Refused("The game is waiting for someone to read how to play.", "too-fast")

    def start(self, session: Session, number: int, request: Start) -> None:
        """Start the game, and reply once it has begun."""
        if not 0 < number <= session.last_request:
            self._reply_when_begun(session, number, self._tables.lobby.table_to_start(session))
            self._journal.record_request(session.player, number)
            session.note_applied(number)
            return
        # This is a resend after a restart, which may have interrupted the start.
        table = self._tables.attendance.table_of(session.player)
        if table and table.commit_reveal:
            self._reply_when_begun(session, number, table)
        else:
            self._replies.done(session, number)

    def _reply_when_begun(self, session: Session, number: int, table: Table) -> None:
        def reply(current: Session) -> None:
            if not table.pledges:
                raise Refused("The table was closed.")
            self._replies.done(current, number)

        self._replies.defer(session, number)
        commit_reveal = self._tables.starter.start(table, requester=session.player)
        commit_reveal.listeners.append(partial(self._replies.resume, session.player, number, reply))

    def _save(self, session: Session, number: int, request: Act) -> bool:
        """Write the game to a file. Return False if it is a game that cannot be saved."""
        table, play, _ = self._tables.referee.check(session, request)
        player, game = session.player, play.game
        if not (table.rules.saves and isinstance(game, Savable)):
            return False
        folder = self._folders[table.rules.saves.folder]
        info = SaveInfo(
            names=table.seating.names,
            computers=table.seating.where(lambda seat: seat.computer),
            written=time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime()),
        )
        data = game.file_contents(info)
        overwrite = game.file.name if request.action == SAVE else None
        # A new file's name is journalled, so that a resend after a crash reuses it.
        reserved = self._journal.reserved_file_names()
        new_name = reserved.get((table.id, player)) or folder.new_name(reserved.values())
        self._journal.reserve_file_name(table.id, player, new_name)

        def finish(written: Written) -> None:
            self._journal.release_file_name(table.id, player)
            self._journal.record_request(player, number)
            current = self._tables.registry.open.get(table.id)
            if current and self._tables.registry.is_ready(current):
                if written.not_overwritten:
                    why = f"{NOT_OVERWRITTEN}{written.not_overwritten} {overwrite}"
                    self._tables.referee.tell_rules(current, why)
                self._tables.referee.tell_rules(current, SAVED + written.name)
            self._replies.resume(player, number)

        write = partial(folder.save, data, overwrite, new_name, set(game.file.digests))
        self._replies.after_work(session, number, write, finish)
        # This is committed before the write begins, so the table knows its own file after a crash.
        self._tables.referee.tell_rules(table, WRITING + digest_of(data))
        return True
