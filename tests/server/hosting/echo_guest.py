"""A program for the browser door to run in place of the client. It starts in a moment.

It answers each message with `{"echo": MESSAGE}`, unless the message is one of the orders below.
"""

import json
import os
import sys
import threading
from pathlib import Path


def say(**message):
    print(json.dumps(message), flush=True)


def main():
    lingers = False
    for line in sys.stdin:
        match json.loads(line):
            case {"describe": True}:
                say(pid=os.getpid(), folder=os.getcwd(), environment=dict(os.environ))
            case {"write": lines, "of": length}:
                for number in range(lines):
                    say(number=number, filler="x" * length)
            case {"create": name}:
                Path(name).touch()
            case {"exit": status}:
                say(end="left", text="Goodbye.")
                print("the last words", file=sys.stderr)
                sys.exit(status)
            case {"linger": True}:
                lingers = True
                say(pid=os.getpid())
            case message:
                say(echo=message)
    if lingers:
        threading.Event().wait()


if __name__ == "__main__":
    main()
