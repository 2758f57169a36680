"""The party's vote: choosing a game and its options, and showing how everyone has voted."""

from dataclasses import replace
from functools import partial

from dy73.games.outline import Options
from dy73.party import BallotListing, PartyListing
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.text import line_width, shorten
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, GREEN, PLAIN, Span
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry

LABEL_COLUMNS = 27
_TURN_TIMES: list[Item[int | None]] = [
    Item("15 s", 15, "After that, I take the turn."),
    Item("45 s", None, "After that, I take the turn. Alone, you have all night."),
    Item("90 s", 90, "After that, I take the turn."),
]
_TIMER = Field("turn_seconds", "Turn timer", _TURN_TIMES)


class VotePicker(Picker[str]):
    """The list of games, with the options that this keyboard's vote for each would carry."""

    def __init__(self, session: ClientSession) -> None:
        super().__init__([Item(game.title, name) for name, game in GAMES.items()])
        self._session = session
        self._chosen: dict[str, Options] = {}  # by game: the options last chosen at this keyboard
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
            if (game := party["proposal"]["game"]) in GAMES:
                self.index = list(GAMES).index(game)

    def options(self, party: PartyListing, name: str) -> Options:
        """Return the options just chosen here, or else those of a friend's vote or the proposal."""
        theirs = [m["options"] or {} for m in party["members"] if m["vote"] == name]
        proposed = party["proposal"]["options"] if party["proposal"]["game"] == name else {}
        own = {"turn_seconds": None, **GAMES[name].party_options, **self._chosen.get(name, {})}
        return own if name in self._edited else own | (theirs[0] if theirs else proposed)

    def label(self, party: PartyListing, name: str) -> str:
        return vote_title(name, self.options(party, name))

    def draw_games(self, panel: Canvas, party: PartyListing) -> None:
        spacing = max(min((panel.height - 3) // len(GAMES), 3), 1)
        for index, (name, game) in enumerate(GAMES.items()):
            label, voters = panel.row(index * spacing + (spacing > 1)).split_x(LABEL_COLUMNS, gap=1)
            self.draw_item(label, index, self.label(party, name))
            label.right(label.width - 1, 0, game.length, PLAIN if name == self.value else DIM)
            draw_voters(voters, party, name)
        if words := vote_terms(self.value, self.options(party, self.value)):
            panel.row(-1).right(panel.width - 1, 0, f"({shorten(words, panel.width - 4)})", DIM)

    def cast(self, party: PartyListing) -> bool:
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
        question = "How shall we play it? Enter votes, and everyone sees your choice."
        return Form(self._session.app, self.game.title, question, self.fields, chosen), chosen

    def cast_with_options(self, party: PartyListing) -> bool:
        form, chosen = self.form(party)
        name = self.value
        if not self._session.app.show(form):
            return False
        self._chosen[name] = chosen
        self._edited.add(name)
        return self._session.attempt(partial(self._session.player.vote, name, **chosen))


def vote_title(game: str, options: Options) -> str:
    return GAMES[game].title_with(options) if game in GAMES else title_of(game)


def vote_terms(game: str, options: Options) -> str:
    """Describe the options that the vote's title leaves out."""
    if game not in GAMES:
        return ""
    seconds = options.get("turn_seconds")
    timer = {None: "", 0: "no timer"}.get(seconds, f"{seconds} s a turn")
    return ", ".join(filter(None, [GAMES[game].options_summary(options), timer]))


def draw_countdown(line: Canvas, seconds: float) -> int:
    return line.put(0, 0, f" Starts in {members.minutes_and_seconds(seconds)} ", GOLD.inverse())


def draw_voters(line: Canvas, party: PartyListing, game: str) -> None:
    """Name those who voted for the game. If the names do not fit, draw a coloured dot for each."""
    voters = [m for m in party["members"] if m["vote"] == game and m["presence"] == "here"]
    names: list[Span] = [(f"{m['name']} ", members.style_of(m["colour"])) for m in voters]
    if line_width(names) > line.width + 1:
        marks = [("●", style) for _, style in names[: line.width - 3]]
        names = [(f"{len(voters)} ", BOLD), *marks]
    if not voters and game == party["proposal"]["game"]:
        names = [("DY-73's pick", GREEN)]
    line.spans(0, 0, names)
