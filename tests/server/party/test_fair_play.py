"""What the party refuses, as one member could use it to spoil a game for the rest."""

import pytest

from tests.harness import begin, seat_together


def test_nobody_can_draw_while_the_caller_runs_and_the_first_action_is_harmless(evening, refused):
    ada, _ = both = evening.gather(2)
    view = begin(both, "bingo")
    refused("illegal", "nobody can draw while the caller runs", ada.act, "draw")
    assert "draw" not in view.actions
    ada.act(view.actions[0])
    assert ada.view.step == view.step


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("doubles", {"turn_seconds": 1e-9}, "from 5 to 90, or 0 for no timer"),
        ("liars-dice", {"turn_seconds": 4.9}, "from 5 to 90, or 0 for no timer"),
        ("snake", {"speed": "lockstep"}, "speed must be one of: fast, normal, slow"),
        ("dice", {"gm": True}, "gm must be one of: False"),
    ],
)
def test_a_vote_is_refused_with_what_is_allowed_and_ordinary_tables_take_it(
    evening, refused, game, options, words
):
    ada = evening.arrive("Ada")
    refused("malformed", words, ada.vote, game, **options)
    ada.open(game, **options)
    assert options.items() <= ada.view.options.items()


def test_an_ordinary_table_may_draw_while_the_caller_runs(ada, bo):
    seat_together("bingo", ada, bo, marking="daub")
    for _ in range(3):
        ada.act("draw")
    assert len(ada.view.state["drawn"]) >= 3


def test_a_hidden_roll_goes_to_its_roller_alone_and_its_words_stay_there(evening, refused):
    everyone = evening.gather(3)
    table = begin(everyone, "dice").table
    first, roller, third = sorted(everyone, key=lambda member: member.view.mine)
    roller.act("gmroll d20 # the butler did it")
    evening.settle()
    for other in (first, third):
        assert [event["kind"] for event in other.view.events] == ["hidden-roll"]
    refused("forbidden", "only someone who made them all or the host", first.close_table, table)

    begin(everyone, "high-die")
    for member in everyone:
        game = member.last_game
        assert (game.view.table, game.fairness().sound) == (table, True)
        seen = repr((game.record(), member.replay(table)[-1].events))
        assert ("butler" in seen) == (member is roller)
        assert (
            member.replay(table)[-1].events[0]["rolls"]
            == game.record()["steps"][1].get("revealed", game.view.events)[0]["rolls"]
        )
