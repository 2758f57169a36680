"""The party's room at later stops, with the wordiest twists and errands."""

from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.screens.party.vote import VotePicker
from dy73_server.party.stops import STOPS
from dy73_server.store.records import ErrandProgress


def at_stop(party, step, names, each=lambda index: {}):
    """The listing halfway through the errand of this stop, from 0, with these members."""
    stop = STOPS[step]
    progress = ErrandProgress(done=stop.errand.size(4) // 2, share_left=0.5, gained=4)
    members = [
        party["members"][0]
        | {"name": name, "colour": index, "points": 3 * index, "crowns": index % 3} | each(index)
        for index, name in enumerate(names)
    ]  # fmt: skip
    return party | {
        "members": members,
        "played": 2,
        "legs": step,
        "steps": step,
        "twist": stop.twist.sentence,
        "twist_title": stop.twist.title,
        "briefing": stop.briefing,
        "errand": stop.errand.listing(progress, 4),
        "points_hidden": stop.twist.hides_points,
        "crowned": names[min(1, len(names) - 1)],
    }


def screens(session, others):
    player = session.player
    player.join_party()
    party, names = player.party(), [player.name, *filter(None, others)]
    parties = {
        "with teams": at_stop(party, 5, names, lambda n: {"role": ("Mugs", "Spoons")[n % 2]}),
        "in the dark": at_stop(party, 7, names[:4], lambda n: {"points": 0}),
        "with a bounty": at_stop(party, 2, names[:4], lambda n: {"role": n == 3 and "bounty"}),
    }
    for label, listing in parties.items():
        session.player._party = listing
        votes = VotePicker(session)
        votes.follow_proposal(listing)
        votes.highlight("cheese-mine")
        screen = PartyScreen(session, listing, votes, has_menu=False)
        screen.say_briefing()
        yield f"room {label}", screen
