"""Describes the party to its members."""

from dy73.party import BallotListing, MemberListing, PartyListing, Recap
from dy73_server.games.catalogue import GAMES
from dy73_server.party import voting, voyage
from dy73_server.party.backing import Backing
from dy73_server.party.party import Party
from dy73_server.store.guide import Guide
from dy73_server.store.records import Ballot, Member, PartyRecord


def party_listing(party: Party) -> PartyListing:
    """Describe what every member sees. The caller fills in `mine` and `seconds`."""
    record, votes = party.record, party.votes()
    backing, players = Backing(record, party.situation), party.expected_players()
    shown = [member for member in record.members if member.aboard]
    for computer in (member for member in record.members if member.player is None):
        if record.keeps_computer or computer.feats or computer.gained or computer in players:
            shown.append(computer)
    twist, errand = voyage.twist_of(record), voyage.errand_of(record)
    return PartyListing(
        members=[_member_listing(party, member, backing, players) for member in shown],
        mine=[],
        played=len(record.played),
        legs=record.legs,
        steps=record.steps,
        twist=twist.sentence,
        twist_title=twist.title,
        forced={
            name: each for name, game in GAMES.items() if (each := twist.options(game.outline))
        },
        errand=errand.listing(record.errand, party.crew_size) if errand else None,
        briefing=voyage.briefing_of(record),
        worth=twist.worth(len(record.played) + 1),
        points_hidden=voyage.points_are_hidden(record),
        podium=record.podium,
        decider=record.decider,
        moved_on=record.moved_on,
        crowned=record.crowned,
        awards=record.awards,
        proposal=_ballot_listing(record.proposal),
        leading=_ballot_listing(voting.winner(votes, record, players)) if votes else None,
        seconds=None,
        under_way=party.game_name,
        contenders=[member.name for member in backing.contenders()],
        keeps_computer=record.keeps_computer,
        mood=record.mood,
    )


def recap(record: PartyRecord, guide: Guide) -> Recap | None:
    if (night := record.night) is None:
        return None
    return Recap(
        over=night.over,
        date=night.date,
        games=night.games,
        legs=night.legs,
        awards=night.awards,
        best_answer=guide.most_voted(*night.entries),
        steps_before=night.steps_before,
        steps=record.steps,
    )


def _member_listing(
    party: Party, member: Member, backing: Backing, players: list[Member]
) -> MemberListing:
    record = party.record
    ballot, hidden = dict(record.votes).get(member.player or 0), voyage.points_are_hidden(record)
    return MemberListing(
        name=member.name,
        points=0 if hidden else member.points,
        vote=ballot.game if ballot else None,
        options=ballot.options if ballot else None,
        gained=0 if hidden else member.gained,
        colour=member.colour,
        presence=party.status(member),
        reasons=[] if hidden else member.reasons[:],
        role=voyage.twist_of(record).role(member, record, players),
        crowns=party.careers.crowns(member.name),
        backs=next((each.name for each in record.members if each.id == member.backs), None),
        may_back=backing.may_back(member),
    )


def _ballot_listing(ballot: Ballot) -> BallotListing:
    return BallotListing(game=ballot.game, options=ballot.options)
