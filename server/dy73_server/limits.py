"""How much the server allows, and how long it waits. docs/reliability.md states these."""

PLAYERS = 4000
NEWCOMERS = 256  # connections that have sent nothing yet
TABLES = 2000
WATCHERS = 50  # at one table
TABLE_STEPS = 500_000  # after which the table is closed
REQUESTS_A_SECOND = 5000  # from one player. A bot at full speed stays under it
CHAT_BURST = 10  # lines at once, and then one a second
CHAT_BACKLOG = 20  # lines that are sent to someone who arrives
SNAPSHOT_BYTES = 2 * 1024 * 1024  # for the steps in one snapshot
GUIDE_ENTRIES = 100_000  # a game adds at most four. A full Guide takes no more
SAVE_BYTES = 64 * 1024
HELD_TURNS = 8  # turns of one seat that may wait for their ticks
HELD_SECONDS = 0.5  # a turn for a tick further ahead than this is made at once

# A client that never reads can use up the product of these two in memory.
FRAME_BYTES = 32 * 1024
QUEUED_FRAMES = 256

# Connections
HANDSHAKE_SECONDS = 10.0
SILENCE_SECONDS = 6.0  # after which a player counts as away
SLOWEST_LINE = 12_500  # bytes a second. A snapshot gets extra time to arrive at this speed
GRACE_SECONDS = 10.0  # how long a player can be disconnected without counting as having left
RETURN_SECONDS = 3.0  # how long a new game or a simultaneous turn waits for a dropped connection
REBIND_SECONDS = 5.0  # how long to try for the port again when the invite is replaced

# Tables
SEALING_SECONDS = 2.0  # how long players have to send their commitments, and then their secrets
OPENER_SECONDS = 60.0  # how long the others wait for the opener, before any of them may start
READING_SECONDS = 15.0  # the longest that a game waits, in all, for those who read how to play
TURN_SECONDS = 45.0  # the default turn timer, where several terminals play
COVERED_TURN_SECONDS = 5.0  # the turn timer for a player whose last turn ran out
LONGEST_TURN_SECONDS = 24 * 3600
REMATCH_SECONDS = 15.0  # how long a rematch waits for those who have not answered
REMATCH_KEPT_SECONDS = 120.0  # how long a rematch request is kept after everyone disconnects
DORMANT_SECONDS = 3.0  # how long an empty dice table keeps its rolls in memory
UNSAVED_TICK_SECONDS = 0.5  # the most that a crash can set a game in real time back
DESERTED_WAITING_SECONDS = 3600.0  # before an empty table is closed, if it has not started
DESERTED_PLAYING_SECONDS = 7 * 24 * 3600.0  # the same, if it has

# The party
MEMBERS = 32  # including guests
GUESTS = 7  # at one keyboard
RECAP_LEGS = 20  # a night's recap keeps the winners and awards of this many
VOTE_SECONDS = 15.0  # how long the vote stays open once half have voted
LONE_VOTE_SECONDS = 90.0  # how long it stays open once anyone has
STALLED_SECONDS = 60.0  # a game with no move for this long may be closed by a vote
SHORTEST_PARTY_TURN_SECONDS = 5.0  # the shortest turn timer that can be voted for
PARTY_TURN_SECONDS = 90.0  # the longest
BACKING_SECONDS = 20.0  # how long a player who goes out has to back someone
PLACE_KEPT_SECONDS = 300.0  # how long a full party keeps the place of a member who has gone
LEG_KEPT_SECONDS = 12 * 3600.0  # a leg that nobody plays for this long starts again

# The server itself
RETRY_SECONDS = 1.0  # how long a table or the party waits after a failed write
SWEEP_SECONDS = 60.0  # how often to look for empty tables and an idle party
ASLEEP_SECONDS = 2.0  # a longer gap in the clock means that the machine slept, and is skipped
