"""The record that a client keeps of a game, and that `dy73-server verify` checks."""

from typing import Any, NotRequired, TypedDict

from dy73.commit_reveal import CommittedSecret

FORMAT = "dy73-record"
VERSION = 1


class RecordedStep(TypedDict):
    step: int
    seat: int
    action: str
    events: list[Any]
    # In a game with secrets only.
    mine: NotRequired[list[int]]  # the seats that it was shown to; all of them, if by a replay
    played: NotRequired[str]  # the action itself, where `action` is what was shown in its place
    revealed: NotRequired[list[Any]]  # the events as the replay gave them, where it showed more


class GameRecord(TypedDict):
    format: str
    version: int
    table: int
    game: str
    rules: int
    options: dict[str, Any]
    seats: list[str]
    repeatable: bool
    pledges: list[
        CommittedSecret
    ]  # the commitments as shown before the game, the secrets as shown after
    own_commitment: str | None  # the one whose secret this client gave, if it gave one
    steps: list[RecordedStep]  # all but the ticks in which nothing happened
    length: int
    state: dict[str, Any]
    mine: NotRequired[list[int]]  # in a game with secrets: the seats that `state` was shown to
    winners: list[int]
    closed: str | None
    doubts: list[str]  # what the client caught the server doing
