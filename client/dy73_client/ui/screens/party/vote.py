"""The party's vote: choosing a game and its options, and showing how everyone has voted."""

import math
from dataclasses import replace
from functools import partial

from dy73.games.outline import Options
from dy73.party import BallotListing, PartyListing
from dy73.text import MAX_NAME
from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.hints import Hint
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, GREEN, GROUND, PLAIN, STONE, Span
from dy73_client.ui.kit.widgets import Item, Picker, draw_choice, draw_scroll_marks
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation import invite_friends
from dy73_client.ui.table.game_entry import GameEntry

COUNTDOWN_COLUMNS = 17
AROUND_LABEL = 6  # columns: before a title, between it and the length, and after that
TILES_ACROSS, TILE_ROWS = 2, 2  # in a narrow window, each game is a tile that a finger can hit
SHORTEST_NAME = 5  # columns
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
        self._scrolled = 0  # the lines of games that are above the top of the panel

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
        """Draw the games and their voters, and on the last row the highlighted game's options."""
        games, footnote = panel.split_y(-1)
        if panel.narrow:
            self._draw_tiles(games, party)
        else:
            self._draw_list(games, party)
        if words := vote_terms(self.value, self.options(party, self.value)):
            footnote.right(panel.width - 1, 0, f"({shorten(words, panel.width - 4)})", DIM)

    def _draw_list(self, area: Canvas, party: PartyListing) -> None:
        spacing = max(min((area.height - 2) // len(GAMES), 3), 1)
        shown = self._scroll_to(self.index, len(GAMES), area.height)
        longest = max(width(self.label(party, name) + GAMES[name].length) for name in GAMES)
        for y, index in enumerate(shown):
            name, line = self.items[index].value, area.row(y * spacing + (spacing > 1))
            label, voters = line.split_x(longest + AROUND_LABEL, gap=1)
            self.draw_item(label, index, self.label(party, name))
            label.right(
                label.width - 1, 0, GAMES[name].length, PLAIN if name == self.value else DIM
            )
            draw_voters(voters, party, name)
        draw_scroll_marks(area, shown, len(GAMES))

    def _draw_tiles(self, area: Canvas, party: PartyListing) -> None:
        """Draw the games down one column and then the next, as the arrow keys go through them."""
        lines, columns = math.ceil(len(GAMES) / TILES_ACROSS), area.width // TILES_ACROSS
        pitch = max(area.height // lines, TILE_ROWS)
        shown = self._scroll_to(self.index % lines, lines, area.height // pitch)
        for index in range(len(GAMES)):
            across, line = divmod(index, lines)
            if line not in shown:
                continue
            target = area.part(across * columns, shown.index(line) * pitch, columns, pitch)
            for y in range(pitch):  # a target for each row, so that a tap selects and never votes
                target.row(y).on_click(partial(self._choose, index))
            gap = pitch - TILE_ROWS
            tile = target.part(gap * across, gap, columns - gap, TILE_ROWS)
            # Tiles that touch are told apart as on a chessboard.
            if gap or (across + line) % 2 == 0:
                tile.fill(GROUND)
            self._draw_tile(tile, index, party)
        draw_scroll_marks(area, shown, lines)

    def _draw_tile(self, tile: Canvas, index: int, party: PartyListing) -> None:
        name = self.items[index].value
        if index == self.index:
            tile.fill(STONE)  # darker than the highlight, so that every member's colour can be read
        draw_choice(tile.row(0), self.label(party, name), index == self.index)
        length = (GAMES[name].length, DIM)
        draw_voters(tile.part(3, 1, tile.width - 4, 1), party, name, if_none=length)

    def _scroll_to(self, line: int, lines: int, room: int) -> range:
        """Scroll as little as will show this line and its neighbours. Return the lines shown."""
        margin = 1 if room > 2 else 0
        first = min(max(self._scrolled, line + margin + 1 - room), line - margin)
        self._scrolled = max(min(first, lines - room), 0)
        return range(self._scrolled, min(self._scrolled + room, lines))

    def cast_hint(self, party: PartyListing) -> Hint:
        """Return the hint for voting. As a button, it names the game and says if it will start."""
        touch = self._session.app.look.touch
        if needs_more_people(party, self.value):
            return Hint("Enter", "invite friends" if touch else "invite", main=True)
        if not touch:
            return Hint("Enter", "vote", main=True)
        decides = _names_here(party) <= set(party["mine"]) and not party["under_way"]
        me = members.me(party)
        verb = "play" if decides else "voted:" if me and me["vote"] == self.value else "vote:"
        return Hint("Enter", f"{verb} {self.label(party, self.value)}", main=True)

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


def needs_more_people(party: PartyListing, game: str) -> bool:
    """Return whether too few are here. Those at this device count even if they are sitting out."""
    return not GAMES[game].outline.playable_by(len(_names_here(party) | set(party["mine"])))


def _names_here(party: PartyListing) -> set[str]:
    return {member["name"] for member in party["members"] if member["presence"] == "here"}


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


def draw_voters(line: Canvas, party: PartyListing, game: str, if_none: Span = ("", DIM)) -> None:
    """Name those who voted for the game. If the names do not fit, draw a coloured dot for each."""
    voters = [m for m in party["members"] if m["vote"] == game and m["presence"] == "here"]
    if needs_more_people(party, game):
        line.put(0, 0, f"needs {GAMES[game].outline.seats[0]} people", DIM)
        return
    if not voters:
        proposed = game == party["proposal"]["game"]
        line.spans(0, 0, [("DY-73's pick", GREEN) if proposed else if_none])
        return
    styles = members.name_styles(voters)
    shortest = SHORTEST_NAME if line.narrow else MAX_NAME
    for limit in range(MAX_NAME, shortest - 1, -1):
        names = [(f"{shorten(name, limit)} ", style) for name, style in styles.items()]
        if line_width(names) <= line.width + 1:
            line.spans(0, 0, names)
            return
    dots = [("●", style) for style in styles.values()]
    line.spans(0, 0, [(f"{len(voters)} ", BOLD), *dots[: line.width - 3]])
