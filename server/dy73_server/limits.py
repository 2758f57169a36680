"""How much the server allows, and how long it waits. docs/reliability.md states these."""

from dy73 import outlines

PLAYERS = 4000
NEWCOMERS = 256  # connections that have said nothing yet: the oldest makes way
TABLES = 2000
WATCHERS = 50  # at one table
SEATS_EVER = outlines.SEATS_EVER  # that a drop-in table gives out
TABLE_STEPS = 500_000  # then the table is closed
REQUESTS_A_SECOND = 5000  # from one player: a bot at full speed stays under it
CHAT_BURST = 10  # lines at once, then one a second
CHAT_BACKLOG = 20
SNAPSHOT_BYTES = 2 * 1024 * 1024  # of the steps in a snapshot
SAVE_BYTES = 64 * 1024
HELD_TURNS = 8  # for one snake, that wait for the ticks that they name
MEMBERS = 32  # of the party, guests included
GUESTS = 7  # in the party, at one keyboard

# What a client that never reads can cost is the product of these two.
FRAME_BYTES = 32 * 1024
QUEUED_FRAMES = 256

SILENCE_SECONDS = 6.0  # after which a player is away
SLOWEST_LINE = 12_500  # bytes a second: a snapshot is given that long to arrive, besides
HANDSHAKE_SECONDS = 10.0
HELD_SECONDS = 0.5  # a tick further ahead than this is taken for the next
SEALING_SECONDS = 2.0  # for each half of making the seed
TURN_SECONDS = 45.0  # the default where several terminals play
COVERED_TURN_SECONDS = 5.0  # for a player whose last turn ran out
LONGEST_TURN_SECONDS = 24 * 3600
REMATCH_SECONDS = 15.0  # before the undecided are brought along
REMATCH_KEPT_SECONDS = 120.0  # that a request for one outlasts its table's leaving memory
VOTE_SECONDS = 15.0  # once half of the party has voted
LONE_VOTE_SECONDS = 90.0  # once anyone has
STALLED_SECONDS = 60.0  # without a step, after which the party's vote may close its game
SHORTEST_PARTY_TURN_SECONDS = 5.0  # of the timers that it may vote for
PARTY_TURN_SECONDS = 90.0  # the longest, as it waits that much more
BY_HAND_SECONDS = 2.0  # between two balls that the party draws by hand
PLACE_KEPT_SECONDS = 300.0  # in a full party, for a member who has gone
GRACE_SECONDS = 10.0  # in which a player whose line has dropped is not yet a leaver
DORMANT_SECONDS = 3.0  # with nobody there, after which a dice table's rolls leave memory
RETURN_SECONDS = 3.0  # that the party waits for a member whose connection has dropped
LEG_KEPT_SECONDS = 12 * 3600.0
UNSAVED_TICK_SECONDS = 0.5
RETRY_SECONDS = 1.0  # before a table runs again after the journal failed it
SWEEP_SECONDS = 60.0
DESERTED_WAITING_SECONDS = 3600.0
DESERTED_PLAYING_SECONDS = 7 * 24 * 3600.0
ASLEEP_SECONDS = 2.0  # a longer gap in the server's day is not counted against anyone
REBIND_SECONDS = 5.0  # of trying for the port again, when the invite is replaced
