"""How the voyage's screens describe a leg's twist and its errand."""

from dy73.party import VOYAGE_STEPS, ErrandListing, PartyListing
from dy73_client.ui.games.catalogue import title_of
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sections import Line, Section, wrapped
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, GOLD, OLD_PAPER, PAPER, PLAIN, SKY, Style
from dy73_client.ui.screens.voyage.story import PLACES


def next_stop(steps: int) -> str | None:
    """Return the name of the stop that the ship is making for, or None once it is home."""
    return PLACES[steps].title if steps < VOYAGE_STEPS else None


def twist_section(party: PartyListing, columns: int) -> Section | None:
    if not party["twist"]:
        return None
    title = f"{party['twist_title']}:", Style(PAPER, bold=True)
    return Section("The twist", wrapped(columns, title, (party["twist"], Style(OLD_PAPER))))


def errand_section(errand: ErrandListing, columns: int, with_games: bool = True) -> Section:
    """Give the errand and its progress, and what counts towards it in each game."""
    lines = [*wrapped(columns, (errand["text"], ACCENT)), _progress(errand, columns)]
    for game, words in errand["games"].items() if with_games else ():
        lines += wrapped(columns, (f"{title_of(game)}:", BOLD), (words, PLAIN))
    return Section("The errand", lines, "for all of you")


def errand_outcome(party: PartyListing, columns: int, progress: float) -> Section | None:
    """Say whether the last leg's errand was done, or how far it got. There is none at home."""
    if party["moved_on"]:  # the listing has the next stop's errand already
        stop = PLACES[party["steps"] - 1].title
        words = wrapped(columns, ("Done! We fly on to", PLAIN), (f"{stop}.", GOLD))
        return Section("The errand", [_bar(eased(progress), columns), *words])
    if errand := party["errand"]:
        words = wrapped(columns, (errand["text"], PLAIN))
        return Section("The errand", [*words, _progress(errand, columns, progress)], "carries on")
    return None


def _progress(errand: ErrandListing, columns: int, grown: float = 1) -> Line:
    count = f" {errand['done']} of {errand['needed']}"
    share = eased(grown) * errand["done"] / max(errand["needed"], 1)
    return [*_bar(share, columns - width(count)), (count, BOLD)]


def _bar(share: float, columns: int) -> Line:
    done = int(columns * min(share, 1))
    return [("█" * done, Style(SKY)), ("░" * (columns - done), DIM)]
