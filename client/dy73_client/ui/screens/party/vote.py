"""A player's part in the party's vote: choosing a game and its options, and voting for it."""

from dataclasses import replace
from functools import partial

from dy73.games.outline import Options
from dy73.party import BallotListing, PartyListing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.hints import Hint
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.screens.party.ballots import (
    ballot_title,
    names_here,
    needs_more_people,
    picked_game,
    vote_title,
    who_picks,
)
from dy73_client.ui.screens.party.errand import what_counts
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation import invite_friends
from dy73_client.ui.table.game_entry import GameEntry

OPTIONS_HINT = Hint("→", "options")
_TURN_TIMES: list[Item[int | None]] = [
    Item("15 s", 15, "After that, I take the turn."),
    Item("45 s", None, "After that, I take the turn. Alone, you have all night."),
    Item("90 s", 90, "After that, I take the turn."),
]
_TIMER = Field("turn_seconds", "Turn timer", _TURN_TIMES)


class VotePicker(Picker[str]):
    """The list of games, with the options that this player's vote for each would carry."""

    def __init__(self, session: ClientSession) -> None:
        super().__init__([Item(game.title, name) for name, game in GAMES.items()])
        self._session = session
        self._chosen: dict[str, Options] = {}  # by game: the options last chosen here
        self._edited: set[str] = set()  # the games whose options were chosen during this vote
        self._proposal: BallotListing | None = None

    @property
    def game(self) -> GameEntry:
        game = GAMES[self.value]
        return game.played_with(game.party_options)

    def reset(self) -> None:
        """Prepare for the next vote, whose proposal is new even if it is the same game."""
        self._proposal = None

    def follow_proposal(self, party: PartyListing) -> None:
        """Move the highlight to DY-73's proposal whenever that changes."""
        if party["proposal"] != self._proposal:
            self._proposal = party["proposal"]
            self._edited.clear()
            self.highlight(party["proposal"]["game"])

    def highlight(self, game: str) -> None:
        if game in GAMES:
            self.index = list(GAMES).index(game)

    def click(self, game: str) -> str:
        """Highlight the game, and return the key that votes for it."""
        self.highlight(game)
        return "enter"

    def options(self, party: PartyListing, name: str) -> Options:
        """Return the options just chosen here, or else those of a friend's vote or the proposal.

        A proposal that helps with the errand comes first, as it may only count with its options.
        """
        own = {"turn_seconds": None, **GAMES[name].party_options, **self._chosen.get(name, {})}
        if name in self._edited:
            return own
        theirs = next((m["options"] or {} for m in party["members"] if m["vote"] == name), {})
        proposed = party["proposal"]["options"] if party["proposal"]["game"] == name else {}
        return own | theirs | proposed if what_counts(party, name) else own | proposed | theirs

    def as_played(self, party: PartyListing, name: str) -> Options:
        """Return the options of this player's vote, after any changes that the twist makes."""
        return self.options(party, name) | party["forced"].get(name, {})

    def label(self, party: PartyListing, name: str) -> str:
        return vote_title(name, self.options(party, name))

    def cast_hint(self, party: PartyListing) -> Hint:
        """Return the hint for voting. As a button, it names the game and says if it will start."""
        touch = self._session.app.look.touch
        if needs_more_people(party, self.value):
            return Hint("Enter", "invite friends" if touch else "invite", main=True)
        picked = self.overruled_by(party)
        if not touch:
            return Hint("Enter", "ready" if picked else "vote", main=True)
        me = members.me(party)
        if names_here(party) <= set(party["mine"]) and not party["under_way"]:
            verb = "play"
        elif picked:
            verb = "ready:"
        else:
            verb = "voted:" if me and me["vote"] == self.value else "vote:"
        title = ballot_title(picked) if picked else self.label(party, self.value)
        return Hint("Enter", f"{verb} {title}", main=True)

    def overruled_by(self, party: PartyListing) -> BallotListing | None:
        """Return someone else's pick, if a vote for the highlighted game could not change it."""
        picker = who_picks(party)
        if not picker or picker["name"] in party["mine"]:
            return None
        if picker["presence"] == "computer" and GAMES[self.value].outline.drop_in:
            return None  # DY-73 lets the party take a break
        return picked_game(party)

    def cast(self, party: PartyListing) -> bool:
        """Vote, and return whether that worked. If the game needs more people, invite some."""
        if needs_more_people(party, self.value):
            invite_friends(self._session)
            return False
        vote = partial(self._session.player.vote, self.value, **self.options(party, self.value))
        return self._session.attempt(vote)

    @property
    def fields(self) -> list[Field]:
        """The highlighted game's options, narrowed to the values that the party allows."""
        outline = self.game.outline
        fields = [
            replace(field, values=[item for item in field.values if item.value in allowed])
            if (allowed := outline.party_choices.get(field.key))
            else field
            for field in self.game.fields
        ]
        fields = [field for field in fields if len(field.values) > 1]
        return [*fields, _TIMER] if outline.turn_based else fields

    def form(self, party: PartyListing) -> tuple[Form, Options]:
        """Return the form for the options, and the dict that it edits."""
        chosen = self.options(party, self.value)
        for field in self.fields:
            value, values = chosen.get(field.key), [item.value for item in field.values]
            if value not in values:  # a bot may have voted for a value that the form lacks
                value = self.game.party_options.get(field.key)
            chosen[field.key] = value if value in values else values[0]
        question = "How shall we play it? This is your vote, and everyone sees it."
        return Form(self._session.app, self.game.title, question, self.fields, chosen), chosen

    def cast_with_options(self, party: PartyListing) -> bool:
        form, chosen = self.form(party)
        name = self.value
        if not self._session.app.show(form):
            return False
        self._chosen[name] = chosen
        self._edited.add(name)
        return self._session.attempt(partial(self._session.player.vote, name, **chosen))
