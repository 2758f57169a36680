"""The command `dy73-server verify FILE`, which checks the record of a finished game."""

from dy73.commit_reveal import caveats
from dy73.games.verify import Altered, NotARecord, verify
from dy73.local.arguments import Parser, fail
from dy73.local.files import UnreadableFile, read_document
from dy73.record import VERSION
from dy73.text import plain
from dy73_server.errors import cause

MAX_BYTES = 64 * 1024 * 1024


def main(words: list[str]) -> int:
    parser = Parser(
        prog="dy73-server verify",
        description="Check a finished game's record: its secrets, every action and every roll.",
    )
    parser.add_argument("file", metavar="FILE", help="a record kept by a client")
    path = parser.parse_args(words).file
    try:
        record = read_document(path, VERSION, MAX_BYTES)
        unchecked = verify(record)
    except OSError as error:
        return fail(f"Cannot read {path}: {cause(error)}.", 2)
    except (UnreadableFile, NotARecord) as problem:
        return fail(f"{path} {problem}.", 2)
    except Altered as problem:
        return fail(f"Not verified. {problem}")
    secrets = sum(pledge["secret"] is not None for pledge in record["pledges"])
    counts = f"{_counted(record['length'], 'step')}, {_counted(secrets, 'secret')}"
    verdict = f"Verified: {record['game']}, {counts}."
    notes = caveats(record["pledges"], record["repeatable"])
    if record["own_commitment"] is None and not record["repeatable"]:
        notes.append("None of the secrets is known to be this client's.")
    if unchecked:
        rolls = _counted(unchecked, "hidden roll")
        notes.append(f"Not checked: {rolls} that this client never saw.")
    if record["closed"] is not None:
        notes.append(f"The table was closed: {record['closed'][:200]}")
    for line in (verdict, *notes):
        print(plain(line).encode("ascii", "backslashreplace").decode())
    return 0


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
