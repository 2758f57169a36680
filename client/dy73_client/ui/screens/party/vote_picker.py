"""This keyboard's vote: the game under the cursor, and the options that go with it."""

from dataclasses import replace
from functools import partial

from dy73.outlines import Options
from dy73.party import BallotListing, PartyListing
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry

_TIMER = Field(
    "turn_seconds",
    "Turn timer",
    [
        Item("15 s", 15, "After that, I take the turn."),
        Item("45 s", None, "After that, I take the turn. Alone, you have all night."),
        Item("90 s", 90, "After that, I take the turn."),
    ],
)


class VotePicker:
    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self.picker = Picker([Item(game.title, name) for name, game in GAMES.items()])
        self._wishes: dict[str, Options] = {}  # as last chosen here
        self._edited: set[str] = set()  # for this vote
        self._proposal: BallotListing | None = None

    @property
    def game(self) -> GameEntry:
        game = GAMES[self.picker.value]
        return game.played_with(game.usual)

    def reopen(self) -> None:
        """For the vote after the game that has just begun."""
        self._proposal = None

    def follow(self, party: PartyListing) -> None:
        """Each new proposal takes the cursor."""
        if party["proposal"] != self._proposal:
            self._proposal = party["proposal"]
            self._edited.clear()
            if (game := party["proposal"]["game"]) in GAMES:
                self.picker.index = list(GAMES).index(game)

    def options(self, party: PartyListing, name: str) -> Options:
        """Those just chosen here; or else a friend's who has voted for it, so as to vote alike."""
        theirs = [m["options"] or {} for m in party["members"] if m["vote"] == name]
        proposed = party["proposal"]["options"] if party["proposal"]["game"] == name else {}
        own = {"turn_seconds": None, **GAMES[name].usual, **self._wishes.get(name, {})}
        return own if name in self._edited else own | (theirs[0] if theirs else proposed)

    def cast(self, party: PartyListing) -> bool:
        name = self.picker.value
        vote = partial(self._session.player.vote, name, **self.options(party, name))
        return self._session.attempt(vote)

    @property
    def fields(self) -> list[Field]:
        outline = self.game.outline
        fields = [
            replace(field, values=[item for item in field.values if item.value in allowed])
            if (allowed := outline.in_party.get(field.key))
            else field
            for field in self.game.fields
        ]
        return [field for field in fields if field.values[1:]] + [_TIMER] * outline.turn_based

    def form(self, party: PartyListing) -> tuple[Form, Options]:
        """With the values that it changes. A bot may have voted for some that it does not offer."""
        chosen = self.options(party, self.picker.value)
        for field in self.fields:
            if (value := chosen.get(field.key)) not in (values := [i.value for i in field.values]):
                value = self.game.usual.get(field.key)
            chosen[field.key] = value if value in values else values[0]
        question = "How shall we play it? Enter votes, and everyone sees your choice."
        return Form(self._session.app, self.game.title, question, self.fields, chosen), chosen

    def cast_with_options(self, party: PartyListing) -> bool:
        form, chosen = self.form(party)
        name = self.picker.value
        if not self._session.app.show(form):
            return False
        self._wishes[name] = chosen
        self._edited.add(name)
        return self._session.attempt(partial(self._session.player.vote, name, **chosen))


def named(game: str, options: Options) -> str:
    return GAMES[game].title_with(options) if game in GAMES else title_of(game)


def terms(game: str, options: Options) -> str:
    """What the options say besides the mode."""
    if game not in GAMES:
        return ""
    seconds = options.get("turn_seconds")
    timer = "" if seconds is None else f"{seconds} s a turn" if seconds else "no timer"
    return ", ".join(filter(None, [GAMES[game].terms(options), timer]))
