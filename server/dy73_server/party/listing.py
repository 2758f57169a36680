"""Describes the party to its members."""

from dy73.party import BallotListing, MemberListing, PartyListing
from dy73_server.party import voting
from dy73_server.party.party import Party
from dy73_server.store.records import Ballot, Member


def party_listing(party: Party) -> PartyListing:
    """Describe what every member sees. The caller fills in `mine` and `seconds`."""
    record, votes = party.record, party.votes()
    playing = record.under_way.seated if record.under_way else []
    shown = [member for member in record.members if member.aboard]
    for computer in (member for member in record.members if member.player is None):
        if record.keeps_computer or computer.feats or computer.gained or computer.id in playing:
            shown.append(computer)
    return PartyListing(
        members=[_member_listing(party, member) for member in shown],
        mine=[],
        played=len(record.played),
        legs=record.legs,
        podium=record.podium,
        awards=record.awards,
        proposal=_ballot_listing(record.proposal),
        leading=_ballot_listing(voting.winner(votes)) if votes else None,
        seconds=None,
        under_way=party.game_name,
        keeps_computer=record.keeps_computer,
        mood=record.mood,
    )


def _member_listing(party: Party, member: Member) -> MemberListing:
    ballot = dict(party.record.votes).get(member.player or 0)
    return MemberListing(
        name=member.name,
        points=member.points,
        vote=ballot.game if ballot else None,
        options=ballot.options if ballot else None,
        gained=member.gained,
        colour=member.colour,
        presence=party.status(member),
    )


def _ballot_listing(ballot: Ballot) -> BallotListing:
    return BallotListing(game=ballot.game, options=ballot.options)
