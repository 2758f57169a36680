"""What the journal could not take never happened, and nobody hears that it did."""

from dy73_server import limits
from tests.harness import arrival, begin, eventually
from tests.server.party.evening import column, earned, play, remarks, said


def known(evening):
    """All that the players have been told."""
    evening.settle()
    return [
        (player.party_news, remarks(player), view and (view.table, view.events, view.mine))
        for player in evening.connected
        for view in [player.view]
    ]


def test_each_step_of_an_evening_is_refused_whole_and_then_works(evening, journal_fails, refused):
    ada, bo = evening.gather(2)
    cy, host = evening.connect("Cy"), evening.host()

    def fails_and_then_works(call, *arguments):
        before, record = known(evening), ada.party()
        with journal_fails():
            refused("storage", "could not record", call, *arguments)
            assert known(evening) == before
            assert ada.party() == record
        call(*arguments)
        assert known(evening) != before
        assert ada.party_news == ada.party()
        evening.pass_time(limits.RETRY_SECONDS)

    fails_and_then_works(cy.join_party)
    fails_and_then_works(ada.add_guest, "Gil")
    fails_and_then_works(ada.dismiss, "Gil")
    fails_and_then_works(ada.add_computer)
    fails_and_then_works(ada.dismiss, "DY-73")
    fails_and_then_works(cy.open, "doubles")
    fails_and_then_works(cy.leave)
    fails_and_then_works(cy.sit_out)
    fails_and_then_works(cy.leave_party)
    ada.sit_out()
    fails_and_then_works(bo.vote, "high-die")  # it carries
    arrival(bo)
    fails_and_then_works(cy.join_party)
    fails_and_then_works(bo.act, "roll")  # the game ends
    assert column(ada, "points") == {"Ada": 0, "Cy": 0, **earned(bo.view)}
    assert ada.party()["played"] == 1
    fails_and_then_works(host.close_table, begin([bo, cy]).table)

    before = known(evening)
    evening.restart()
    assert known(evening) == before


def test_a_leg_ends_once_though_its_last_move_was_refused(evening, journal_fails, refused):
    [ada] = alone = evening.gather(1)
    for _ in range(4):
        play(alone)
    points = column(ada, "points")
    begin(alone)
    with journal_fails():
        refused("storage", "could not record", ada.act, "roll")
    assert (ada.party_news["legs"], ada.party_news["podium"]) == (0, None)
    evening.pass_time(limits.RETRY_SECONDS)
    ada.act("roll")
    podium = {step["name"]: step["points"] for step in ada.party_news["podium"]}
    assert podium == {name: points[name] + 2 * n for name, n in earned(ada.view).items()}
    assert evening.record().legs == 1


def test_a_vote_whose_time_comes_on_a_full_disk_carries_when_there_is_space(evening, journal_fails):
    evening.connect("Onlooker")  # whose requests wake the server, and are not the party's
    ada, bo = evening.gather(2)
    ada.vote("doubles")
    heard = remarks(bo)
    with journal_fails():
        for _ in range(3):
            evening.pass_time(limits.VOTE_SECONDS)
        assert (bo.view, remarks(bo), bo.party_news["under_way"]) == (None, heard, None)
    evening.pass_time(limits.VOTE_SECONDS)
    assert arrival(bo).seats == ["Ada", "Bo"]


def test_chat_still_works_even_when_it_is_for_dy73(evening, journal_fails, caplog):
    ada, bo = evening.gather(2)
    heard = remarks(bo)
    with journal_fails():
        ada.say("DY-73, is the disk full?")
        eventually(lambda: "cannot be written" in caplog.text)
    assert said(bo) == [("Ada", "DY-73, is the disk full?")]
    assert remarks(bo) == heard
