"""Nothing that is sent gives away a choice, an answer or an author before its time.

Each test plays the same scene more than once, changes only a secret, and compares every byte.
"""

import contextlib
import copy
import itertools
import shutil
from collections import Counter, defaultdict

import pytest

from dy73.commit_reveal import commitment_to
from dy73.games.earthling import MAX_ANSWER, Question, asking
from dy73.notices import CLOCK, TICK, AskCommit, AskReveal, Done, Moved
from dy73_server import Server
from dy73_server.games.catalogue import choose
from dy73_server.games.earthling import quizmaster
from dy73_server.runtime import chat_lines
from dy73_server.tables import registry
from tests.harness import Time
from tests.server.games.playing import begun

PLAYERS, WATCHER = ("Ada", "Bo", "Cy"), "Wes"
LOCKSTEP = {"mode": "arena", "speed": "lockstep"}
GUESS = "a tent for a toe"
TABLE = 1


class Scene:
    """Three players and a watcher, on a server whose time stands still and whose dice repeat."""

    def __init__(self, data, wire):
        self._data, self._wire = data, wire
        self._connections = defaultdict(list)
        self._move = None
        self._serve()

    def _serve(self):
        clocks = {"_monotonic": Time(), "_calendar": Time()}
        self.server = Server(self._data, seed=1, address="example.org:1", **clocks)
        for name in (*PLAYERS, WATCHER):
            self._connect(name)

    def _connect(self, name):
        self._connections[name].append(client := self._wire(self.server.local_invite))
        return client.hello(name)

    def client(self, name):
        return self._connections[name][-1]

    def start(self, game, **options):
        """Start the game in the party, unless it has options that need an ordinary table."""
        players = [self.client(name) for name in PLAYERS]
        if options:
            players[0].ask("open", game, options)
            for player in players[1:]:
                player.ask("join", TABLE)
            players[0].send("start", 0)
        else:
            for player in players:
                player.ask("join-party")
            for player in players:
                player.ask("vote", game, {})
        questions = [player.expect(AskCommit) for player in players]
        self.client(WATCHER).ask("watch", TABLE)
        secrets = [str(seat) * 64 for seat in range(len(players))]
        for player, question, secret in zip(players, questions, secrets, strict=True):
            player.ask("commit", question.server_commitment, commitment_to(secret))
        for player, secret in zip(players, secrets, strict=True):
            player.expect(AskReveal)
            player.ask("reveal", secret)

    def latest(self):
        """Return the latest step that the watcher has been sent."""
        (watcher := self.client(WATCHER)).ask("lobby")
        moves = [notice for notice in watcher.unread if isinstance(notice, Moved)]
        self._move = moves[-1] if moves else self._move
        return self._move

    def attempt(self, name, action, seat=None):
        return self.client(name).ask("act", TABLE, self.latest().step + 1, action, seat)

    def act(self, name, action):
        assert isinstance(reply := self.attempt(name, action), Done), reply

    def pry(self, name):
        """Ask for everything that might tell, and make every kind of move that is refused."""
        client = self.client(name)
        for question in (("party",), ("guide", None), ("finished", None), ("leaderboard",)):
            assert isinstance(client.ask(*question), Done)
        assert client.ask("replay", TABLE, False).code == "missing"
        assert self.attempt(name, "vote 0", seat=0).code == "forbidden"
        for action in ("dance", "vote 99", f"answer {'x' * (MAX_ANSWER + 1)}"):
            assert self.attempt(name, action).code in ("illegal", "limit", "forbidden")

    def disturb(self, *pryers):
        """Pry, before and after a reconnection and a restart. The turn must still be open."""
        step = self.latest().step
        for name in pryers:
            self.pry(name)
            self.client(name).ask("bye")
            self._connect(name)
        self.heard()
        self.server.close()
        self._serve()
        for name in pryers:
            self.pry(name)
        assert self.latest().step == step

    def heard(self):
        """Return every byte that has been sent to each person, by connection."""
        for name in self._connections:
            self.client(name).ask("lobby")
        return {name: [each.heard for each in own] for name, own in self._connections.items()}


@pytest.fixture
def guess(monkeypatch):
    """Sets DY-73's guess, whatever the question."""

    def change(text):
        monkeypatch.setattr(quizmaster, "asking", lambda asked: asking(asked._replace(guess=text)))

    return change


@pytest.fixture
def scene(tmp_path, wire, monkeypatch, guess):
    """Starts a game in a new `Scene`, in which nothing depends on the time or on earlier scenes."""
    monkeypatch.setattr(registry, "SEQ_LEAP", 2**56)  # so that `seq` does not go by the time
    Server(tmp_path / "blank").close()
    folders = (tmp_path / f"scene {number}" for number in itertools.count())

    @contextlib.contextmanager
    def new(game, its_guess=GUESS, **options):
        monkeypatch.setattr(chat_lines, "_last_number", 2**60)  # so that it is ahead of the time
        guess(its_guess)
        made = Scene(shutil.copytree(tmp_path / "blank", next(folders)), wire)
        try:
            made.start(game, **options)
            yield made
        finally:
            made.server.close()

    return new


def assert_only_these_can_tell(names, hearings):
    first, *others = hearings
    for other in others:
        assert {name for name in first if first[name] != other[name]} == set(names)


@pytest.mark.parametrize(
    ("game", "options", "choices", "rivals_choice"),
    [
        ("cheese-mine", {}, ["dig", "climb"], "dig"),
        ("snake", LOCKSTEP, ["up", "down", "left", "right"], "up"),
        (
            "earthling",
            {},
            ["pass", "answer", "answer x", f"answer {'🧀' * MAX_ANSWER}"],
            "answer x",
        ),
    ],
)
def test_no_byte_sent_to_a_rival_or_a_watcher_depends_on_a_choice(
    scene, game, options, choices, rivals_choice
):
    def overheard(choice):
        with scene(game, **options) as table:
            table.act("Ada", choice)
            table.act("Bo", rivals_choice)
            table.disturb("Bo", WATCHER)  # the turn still waits for Cy
            table.pry("Cy")
            return table.heard()

    assert_only_these_can_tell(["Ada"], map(overheard, choices))


def write(table, answers):
    """Give these answers in this order, and return the list that is put to the vote."""
    for name, answer in answers.items():
        table.act(name, f"answer {answer}")
    return table.latest().state["answers"]


def test_no_byte_depends_on_a_vote_or_on_a_refused_vote_for_ones_own_answer(scene):
    def overheard(favourite, tries_her_own):
        with scene("earthling") as table:
            shown = write(table, {"Ada": "soup", "Bo": "hats", "Cy": "naps"})
            own = f"vote {shown.index('soup')}"
            assert table.attempt("Ada", own if tries_her_own else "dance").code == "illegal"
            table.act("Ada", f"vote {shown.index(favourite)}")
            table.disturb("Bo", WATCHER)
            return table.heard()

    hearings = [overheard("hats", False), overheard("naps", True), overheard(GUESS, False)]
    assert_only_these_can_tell(["Ada"], hearings)


def heard_while_voting(scene, answers, guess=GUESS):
    """Return what is put to the vote and what everyone hears, until all but Bo have voted."""
    with scene("earthling", guess) as table:
        shown = write(table, answers)
        table.act("Ada", f"vote {shown.index(answers['Cy'])}")
        table.act("Cy", f"vote {shown.index('soup')}")
        table.disturb("Cy", WATCHER)
        return shown, table.heard()


def test_no_byte_says_who_wrote_which_answer_whoever_was_first(scene):
    orders = []
    for first, second in (("Ada", "Bo"), ("Bo", "Ada")):
        hearings = []
        for early, late in (("soup", "A long, long nap."), ("A long, long nap.", "soup")):
            shown, heard = heard_while_voting(scene, {first: early, second: late, "Cy": "hats"})
            orders.append(shown)
            hearings.append(heard)
        assert_only_these_can_tell(["Ada", "Bo"], hearings)
    assert all(order == orders[0] for order in orders)


def test_no_byte_marks_dy73s_guess(scene):
    def overheard(answer, guess):
        return heard_while_voting(scene, {"Ada": answer, "Bo": "naps", "Cy": "hats"}, guess)[1]

    assert_only_these_can_tell(["Ada"], [overheard("soup", GUESS), overheard(GUESS, "soup")])


def test_a_device_that_holds_every_seat_is_not_sent_the_guess_before_the_vote(server, wire, guess):
    guess(GUESS)
    ada = wire(server)
    ada.hello("Ada")
    ada.ask("open", "earthling", {})
    ada.ask("add-guest", "Bo", "assume")
    ada.send("start", 0)
    ada.ask("commit", ada.expect(AskCommit).server_commitment, commitment_to("a" * 64))
    ada.expect(AskReveal)
    ada.ask("reveal", "a" * 64)
    ada.ask("act", TABLE, 2, "answer soup", 0)
    again = wire(server)
    assert again.hello("Ada").state["choices"] == ["answer soup", None]
    assert b"soup" in ada.heard and b"soup" in again.heard
    assert GUESS.encode() not in ada.heard + again.heard
    again.ask("act", TABLE, 3, "pass", 1)
    assert GUESS.encode() in again.heard


def test_the_guess_and_each_seats_answer_fall_evenly_on_every_place():
    games, texts = 600, ["apples", "marmalade", "zips"]
    counts = Counter()
    for seed in range(games):
        play = begun("earthling", len(texts), seed)
        play.take(CLOCK, asking(Question("What is a shoe for?", GUESS)))
        for seat, text in enumerate(texts):
            play.take(seat, f"answer {text}")
        play.take(CLOCK, TICK)
        counts.update(enumerate(play.game.state()["answers"]))
    places = len(texts) + 1
    assert len(counts) == places * places
    assert all(abs(count - games / places) < 40 for count in counts.values())  # about 4 deviations


@pytest.mark.parametrize(("game", "options"), [("cheese-mine", {}), ("snake", LOCKSTEP)])
def test_dy73_chooses_last_but_does_not_look(game, options):
    play = begun(game, 2, **options)
    for _ in range(10):
        blind = play.game.actions(1) and choose(play.game, 1)
        for rivals_choice in play.game.actions(0) if blind else ():
            after = copy.deepcopy(play.game, {id(play.game.dice): None})
            after.apply(0, rivals_choice)
            assert choose(after, 1) == blind
        for seat in filter(play.game.actions, range(2)):
            play.take(seat, choose(play.game, seat))
        play.take(CLOCK, TICK)
        if play.game.winners is not None:
            break
