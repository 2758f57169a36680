import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NotRequired, TypedDict

import pytest

from dy73.games.chance import ChanceEvent
from dy73.games.dice_table.types import TableEvent
from dy73.games.snake.types import SnakeEvent
from dy73.party import PartyListing
from dy73.wire import shapes
from dy73.wire.codec import Malformed
from dy73.wire.shapes import checked, find_mismatch


class Row(TypedDict):
    seat: int | None
    stage: Literal["over"]
    pair: NotRequired[tuple[int, str]]
    prizes: NotRequired[dict[Literal["line"], list[int]]]


ROW = {"seat": None, "stage": "over"}


@pytest.mark.parametrize(
    ("rows", "path"),
    [
        ([ROW, ROW | {"seat": True}], "[1].seat"),
        ([{"seat": 1}], "[0].stage"),
        ([ROW | {"stage": 1}], "[0].stage"),
        ([ROW | {"pair": None}], "[0].pair"),
        ([ROW | {"pair": [1]}], "[0].pair"),
        ([ROW | {"pair": [1, 2]}], "[0].pair[1]"),
        ([ROW | {"prizes": {"line": [1, "2"]}}], "[0].prizes[...][1]"),
        ({}, ""),
    ],
)
def test_a_mismatch_is_named_by_its_path(rows, path):
    assert find_mismatch(rows, list[Row]) == path


def test_what_a_later_version_may_add_is_passed_on_untouched():
    row = {"seat": 1, "stage": "later", "pair": [1, "a", 2], "prizes": {"star": []}, "extra": 1}
    assert checked(row, Row) is row


@pytest.mark.parametrize(
    ("event", "path"),
    [
        ({"kind": "eat", "seat": 0, "food": None}, None),
        ({"kind": "moult"}, "[0].kind"),
        ({"kind": "eat", "seat": 0, "food": [1, "2"]}, "[0].food[1]"),
        ({"kind": "turn", "seat": 0}, "[0].heading"),
        ({"kind": []}, "[0].kind"),
        (7, "[0]"),
    ],
)
def test_an_event_is_held_to_the_shape_of_its_kind(event, path):
    assert find_mismatch([event], list[SnakeEvent]) == path


def test_a_kind_that_two_games_share_has_each_games_own_shape():
    throw = {"kind": "roll", "seat": 0, "faces": [1]}
    assert checked(throw, ChanceEvent) is throw
    with pytest.raises(Malformed, match=r"nonsense at \.expression"):
        checked(throw, TableEvent)


def test_several_threads_may_check_a_type_for_the_first_time_at_once():
    """With `scripts/test.py --lowest`, a failure here is a crash."""
    member = {"name": "Ada", "points": "none"}
    together = threading.Barrier(4)

    def check(thread):
        together.wait()
        time.sleep(thread * 0.0004)  # so that each arrives at another point of the analysis
        return shapes.find_mismatch({"members": [member]}, PartyListing)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            for _ in range(60):
                shapes._wrapped.cache_clear()
                assert set(threads.map(check, range(4))) == {".members[0].points"}
    finally:
        sys.setswitchinterval(usual)
