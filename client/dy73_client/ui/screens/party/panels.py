"""The panels of the party's screen: the games with their votes, and tonight's points."""

from dy73.party import MemberListing, PartyListing
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, GREEN, PLAIN, Colour, Span, Style
from dy73_client.ui.screens.party.vote_picker import VotePicker, vote_terms
from dy73_client.ui.session import members

LABEL_COLUMNS = 27
_ABSENCES = {"away": "away", "out": "resting", "elsewhere": "busy"}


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


def draw_games(panel: Canvas, party: PartyListing, votes: VotePicker) -> None:
    spacing = max(min((panel.height - 3) // len(GAMES), 3), 1)
    for index, (name, game) in enumerate(GAMES.items()):
        label, voters = panel.row(index * spacing + (spacing > 1)).split_x(LABEL_COLUMNS, gap=1)
        votes.picker.draw_item(label, index, votes.label(party, name))
        label.right(label.width - 1, 0, game.length, PLAIN if name == votes.picker.value else DIM)
        draw_voters(voters, party, name)
    name = votes.picker.value
    if words := vote_terms(name, votes.options(party, name)):
        panel.row(-1).right(panel.width - 1, 0, f"({shorten(words, panel.width - 4)})", DIM)


def draw_points(panel: Canvas, party: PartyListing, progress: float, pings: dict[str, int]) -> None:
    """Draw each member's points as a rocket, which grows by what they won in the last game."""
    ranked = members.ranked(party)
    if len(ranked) > panel.height:
        _draw_crowd(panel, party, ranked)
        return
    spacing = max(min(panel.height // max(len(ranked), 1), 4), 1)
    names = min(max((width(m["name"]) for m in ranked), default=0), panel.width // 3)
    most = max([8, *(member["points"] for member in ranked)])
    for index, member in enumerate(ranked):
        place = panel.part(0, index * spacing + (spacing > 2), panel.width, min(spacing, 2))
        line, points = place.row(-1), member["points"]
        line.put(0, 0, shorten(member["name"], names), members.style_of(member["colour"]))
        status, style = _status(party, member)
        line.right(line.width, 0, status, style)
        if member["name"] in pings and (place.height > 1 or not status):
            place.right(place.width, 0, members.ping(pings[member["name"]]), DIM)
        shown = max(points - min(member["gained"], points) * (1 - eased(progress)), 0)
        track = place.part(names + 1, 0, place.width - names - 12, place.height)
        length = _draw_rocket(track, shown / most, members.colour_of(member["colour"]))
        line.put(names + 2 + length, 0, str(round(shown)), BOLD)


def _draw_rocket(track: Canvas, share: float, colour: Colour) -> int:
    """Draw a rocket lying along this share of the track, and return its length."""
    body = round((track.width - 7) * share)
    if track.height < 2 or track.look.monochrome:
        return track.put(0, track.height - 1, "█" * (body + 1) + "►", Style(colour))
    hull = "X" * body
    track.draw(0, 1, sprite(f".xx{hull}XX.. fyX{hull}XbXw .xx{hull}XX..", colour))
    return body + 7


def _draw_crowd(panel: Canvas, party: PartyListing, ranked: list[MemberListing]) -> None:
    """List the members in two columns, when there are too many for a rocket each."""
    capacity = 2 * panel.height
    shown = ranked if len(ranked) <= capacity else ranked[: capacity - 1]
    columns = panel.split_x(panel.width // 2 - 1, gap=2)
    for index, member in enumerate(shown):
        line = columns[index // panel.height].row(index % panel.height)
        mark = "√" if member["vote"] else "·" if member["presence"] == "here" else " "
        line.put(0, 0, mark, GREEN if member["vote"] else DIM)
        line.put(2, 0, shorten(member["name"], line.width - 5), members.style_of(member["colour"]))
        line.right(line.width, 0, str(member["points"]), BOLD)
    if len(shown) < len(ranked):
        columns[1].row(-1).put(2, 0, f"and {len(ranked) - len(shown)} more", DIM)


def _status(party: PartyListing, member: MemberListing) -> tuple[str, Style]:
    if absence := _ABSENCES.get(member["presence"]):
        return absence, DIM
    if member["vote"]:
        return "voted", GREEN
    return "you" if member["name"] in party["mine"][:1] else "", DIM
