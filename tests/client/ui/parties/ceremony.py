"""The end of a leg, the voyage, the night's recap and the leaderboard, with the longest texts."""

from dy73.party import VOYAGE_STEPS
from dy73_client.ui.screens.leaderboard import LeaderboardScreen
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.recap import RecapScreen
from dy73_client.ui.screens.voyage.briefing import BriefingScreen
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.screens.voyage.crew import crew
from dy73_client.ui.screens.voyage.maps import StarMap
from tests.client.ui.evenings import after_a_leg, crowd_of, recap_of
from tests.harness import play_in_party


def screens(session, others):
    app, player = session.app, session.player
    player.join_party()
    play_in_party([player], "high-die")
    names = [*filter(None, others), player.name]
    party = after_a_leg(player.party(), {name: 14 - 2 * n for n, name in enumerate(names)})
    crowd = after_a_leg(party, dict.fromkeys(crowd_of(names, 32), 120), moved_on=True)
    yield "podium", LegEndScreen(session, party)
    yield "podium for a crowd", LegEndScreen(session, crowd)
    yield "chapter", Chapter(app, VOYAGE_STEPS, crew(party))
    yield "star map", StarMap(app, VOYAGE_STEPS - 1, crew(party))
    yield "briefing", BriefingScreen(app, party)
    night = recap_of(party, [*names[:2], names[0]])
    yield "recap tonight", RecapScreen(app, night, party, leaving=True)
    yield "recap last time", RecapScreen(app, night | {"over": True}, party, leaving=False)
    lists = player.name, player.leaderboard(), player.head_to_head()
    crowns = [{"name": name, "crowns": 120 // 3**n + 1} for n, name in enumerate(names)]
    yield "leaderboard", LeaderboardScreen(*lists, [], party["members"])
    yield "leaderboard of crowns", LeaderboardScreen(*lists, crowns, party["members"])
    yield "leaderboard that is empty", LeaderboardScreen(player.name, [], [])
