"""How the party is described to players."""

from dy73.party import BallotListing, MemberListing, PartyListing
from dy73_server.party import ballots
from dy73_server.party.presence import Presence
from dy73_server.store.records import Ballot, PartyRecord


def listing(record: PartyRecord, presence: Presence, under_way: str | None) -> PartyListing:
    """As it is for everyone, so without `mine` and `seconds`."""
    votes = dict(record.votes)
    cast = ballots.cast_by(record, presence.who_is(record, "here"))
    playing = record.under_way.seated if record.under_way else []
    members = []
    for member in sorted(record.members, key=lambda member: member.player is None):
        in_play = record.keeps_computer or member.feats or member.gained or member.id in playing
        if member.aboard or (member.player is None and in_play):
            vote = votes.get(member.player or 0)
            members.append(
                MemberListing(
                    name=member.name,
                    points=member.points,
                    vote=vote.game if vote else None,
                    options=vote.options if vote else None,
                    gained=member.gained,
                    colour=member.colour,
                    presence=presence.of(record, member),
                )
            )
    return PartyListing(
        members=members,
        mine=[],
        played=len(record.played),
        legs=record.legs,
        podium=record.podium,
        awards=record.awards,
        proposal=_ballot(record.proposal),
        leading=_ballot(ballots.winner(cast)) if cast else None,
        seconds=None,
        under_way=under_way,
        keeps_computer=record.keeps_computer,
        mood=record.mood,
    )


def _ballot(ballot: Ballot) -> BallotListing:
    return BallotListing(game=ballot.game, options=ballot.options)
