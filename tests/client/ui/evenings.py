"""Listings of a party whose leg has just ended, and recaps, with the server's own words."""

from dy73.party import VOYAGE_STEPS
from dy73_server.party.stops import AT_HOME, STOPS
from dy73_server.store.records import ErrandProgress

AWARDS = (
    ("Quick off the pad", "12 points in game one"),
    ("Talent spotter", "backed 4 winners"),
    ("High roller", "rolled 13 sixes"),
)
QUESTION = "What is the first thing that {} would say to a visitor from another planet?"
ANSWER = "Please wipe all nine of your feet, and mind the cat on stair"


def crowd_of(names, count):
    """Return this many different names. Each begins as one of `names` does."""
    numbered = [f"{name[:-2] or name} {n}" for n in range(2, count) for name in names]
    return [*names, *numbered][:count]


def on_the_way(party, steps):
    """Return the listing with the twist and errand that follow this many stops."""
    stop = STOPS[steps] if steps < VOYAGE_STEPS else STOPS[2]
    errand = stop.errand.listing(ErrandProgress(done=17, share_left=0.6), 8)
    facts = {"steps": steps, "twist": stop.twist.sentence, "twist_title": stop.twist.title}
    if steps == VOYAGE_STEPS:
        return party | facts | {"errand": None, "briefing": AT_HOME}
    return party | facts | {"errand": errand, "briefing": stop.briefing}


def after_a_leg(party, points, faces=(), steps=9, **facts):
    """`points` are by name, the winner first. Each round of `faces` is rolled by the first few."""
    names, (member, *_) = list(points), party["members"]
    colours = {name: colour for colour, name in enumerate(sorted(names))}
    places = [1 + sum(other > own for other in points.values()) for own in points.values()]
    podium = [
        {"name": name, "points": points[name], "colour": colours[name], "place": max(place, 2)}
        for name, place in zip(names, places, strict=True)
    ]
    podium[0]["place"] = 1
    members = [member | {"name": name, "colour": colours[name], "crowns": 3} for name in names]
    decider = [
        [{"name": name, "face": face} for name, face in zip(names, rolled, strict=False)]
        for rolled in faces
    ]
    awards = [
        {"title": title, "name": names[-index % len(names)], "reason": reason}
        for index, (title, reason) in enumerate(AWARDS)
    ]
    ended = {"podium": podium, "members": members, "decider": decider, "awards": awards}
    return on_the_way(party, steps) | ended | {"legs": 11, "crowned": names[0]} | facts


def recap_of(party, winners, **facts):
    """Return a night on which these members of the party each won a leg."""
    colours = {member["name"]: member["colour"] for member in party["members"]}
    legs = [
        {"leg": leg, "name": name, "colour": colours[name], "points": 12}
        for leg, name in enumerate(winners, 1)
    ]
    author = party["members"][0]["name"]
    answer = {"id": 1, "question": QUESTION.format(author), "answer": ANSWER, "name": author}
    return {
        "over": False,
        "date": 1790000000.0,
        "games": 5 * len(legs) + party["played"],
        "legs": legs,
        "awards": party["awards"] * len(legs),
        "best_answer": answer | {"time": 1790000000.0},
        "steps_before": max(party["steps"] - len(legs), 0),
        "steps": party["steps"],
    } | facts
