"""Keeps a few lines about tonight's party ready, to be printed when the program ends.

By then the server may have stopped, so they are fetched after each game.
"""

import contextlib
from collections import Counter

from dy73.party import LEG_GAMES, VOYAGE_STEPS, PartyListing, Recap
from dy73.refusal import Refused
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.text import cells, counted
from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession

LATEST_AWARDS = 3


class NightWatch:
    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._fetched_after: tuple[int, int] | None = None  # the party's legs and games
        self._fetching: tuple[Job[Recap | None], PartyListing] | None = None

    def update(self) -> None:
        session = self._session
        if self._fetching:
            job, party = self._fetching
            if not job.done:
                return
            self._fetching = None
            with contextlib.suppress(Refused, ConnectionError):
                recap = job.result()
                session.plan.night = night_in_words(recap, party) if recap else []
        latest = session.player.party_news
        if latest and (latest["legs"], latest["played"]) != self._fetched_after:
            self._fetched_after = latest["legs"], latest["played"]
            self._fetching = session.app.start(session.player.recap, in_order=False), latest


def night_in_words(recap: Recap, party: PartyListing) -> list[str]:
    """Return no lines if the night was not tonight."""
    if recap["over"]:
        return []
    ship = f"The ship has reached {recap['steps']} of its {VOYAGE_STEPS} stops."
    lines = [f"Tonight: {counted(recap['games'], 'game')}. {ship}"]
    if crowns := Counter(leg["name"] for leg in recap["legs"]).most_common():
        lines.append(f"  Crowns: {', '.join(f'{name} {count}' for name, count in crowns)}")
    for award in recap["awards"][-LATEST_AWARDS:]:
        lines.append(f"  {award['title']}: {award['name']} ({award['reason']})")
    if best := recap["best_answer"]:
        lines.append(f'  Best answer: {best["question"]} "{best["answer"]}" ({best["name"]})')
    if party["played"] and not party["points_hidden"]:
        points = ", ".join(f"{each['name']} {each['points']}" for each in members.ranked(party))
        lines.append(f"  This leg, after {party['played']} of {LEG_GAMES} games: {points}")
    return ["".join(cells(line)) for line in lines]  # which drops any control characters
