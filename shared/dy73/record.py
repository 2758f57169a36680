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
    # The rest are only in a game with secrets.
    mine: NotRequired[list[int]]  # the seats that the step was shown to; all, if from the replay
    played: NotRequired[str]  # the real action, if the client was shown a different `action`
    revealed: NotRequired[list[Any]]  # the replay's events, if they differ from `events`


class GameRecord(TypedDict):
    format: str
    version: int
    table: int
    game: str
    rules: int
    options: dict[str, Any]
    seats: list[str]
    repeatable: bool
    pledges: list[CommittedSecret]  # commitments from before the game, secrets from after it
    own_commitment: str | None  # this client's commitment, if it revealed its secret
    steps: list[RecordedStep]  # every step except the ticks in which nothing happened
    length: int
    state: dict[str, Any]
    mine: NotRequired[list[int]]  # in a game with secrets: the seats that `state` was shown to
    winners: list[int]
    closed: str | None
    doubts: list[str]  # signs of cheating by the server that the client noticed
