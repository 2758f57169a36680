"""What the party's listing says about the vote: what can be played, and who picks."""

from dy73.games.outline import Options
from dy73.party import BallotListing, MemberListing, PartyListing
from dy73_client.ui.games.catalogue import GAMES, title_of

PICKS = "picks"  # the role of the member whose choice beats every vote


def needs_more_people(party: PartyListing, game: str) -> bool:
    """Return whether too few are here. Those at this device count even if they are sitting out."""
    return not GAMES[game].outline.playable_by(len(names_here(party) | set(party["mine"])))


def names_here(party: PartyListing) -> set[str]:
    return {member["name"] for member in party["members"] if member["presence"] == "here"}


def who_picks(party: PartyListing) -> MemberListing | None:
    """Return the member whom the twist lets pick the next game, if they are there to do it."""
    present = (m for m in party["members"] if m["presence"] in ("here", "computer"))
    return next((member for member in present if member["role"] == PICKS), None)


def picked_game(party: PartyListing) -> BallotListing | None:
    """Return the game that has been picked already, so that other votes cannot change it."""
    if not (picker := who_picks(party)):
        return None
    if picker["presence"] == "computer":
        return party["leading"] or party["proposal"]
    return party["leading"] if picker["vote"] else None


def ballot_title(ballot: BallotListing) -> str:
    return vote_title(ballot["game"], ballot["options"])


def vote_title(game: str, options: Options) -> str:
    return GAMES[game].title_with(options) if game in GAMES else title_of(game)


def vote_terms(game: str, options: Options) -> str:
    """Describe the options that the vote's title leaves out."""
    if game not in GAMES:
        return ""
    seconds = options.get("turn_seconds")
    timer = {None: "", 0: "no timer"}.get(seconds, f"{seconds} s a turn")
    return ", ".join(filter(None, [GAMES[game].options_summary(options), timer]))
