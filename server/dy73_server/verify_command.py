"""`dy73-server verify FILE`."""

from dy73.arguments import Parser, fail
from dy73.files import Unreadable, read_document
from dy73.record import VERSION
from dy73.seal import caveats
from dy73.text import plain
from dy73_server.errors import cause
from dy73_server.verify import Altered, NotARecord, verify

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
        verify(record)
    except OSError as error:
        return fail(f"Cannot read {path}: {cause(error)}.", 2)
    except (Unreadable, NotARecord) as problem:
        return fail(f"{path} {problem}.", 2)
    except Altered as problem:
        return fail(f"Not verified. {problem}")
    if record["doubts"]:
        return fail(f"Not verified. The client noted: {record['doubts'][0]}")
    secrets = sum(pledge["secret"] is not None for pledge in record["pledges"])
    verdict = f"Verified: {record['game']}, {record['length']:,} steps, {secrets} secrets."
    for line in (verdict, *caveats(record["pledges"], record["repeatable"])):
        print(plain(line).encode("ascii", "backslashreplace").decode())
    return 0
