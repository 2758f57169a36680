"""The `dy73` command: picks a subcommand and loads only what that one needs."""

import sys


def main() -> int:
    words = sys.argv[1:]
    try:
        if words[:1] == ["roll"]:
            from dy73_client.roller.roll_command import main as command
        elif words[:1] == ["odds"]:
            from dy73_client.roller.odds_command import main as command
        else:
            from dy73_client.arcade_command import main as arcade

            return arcade(words)
        return command(words[1:])
    except KeyboardInterrupt:
        return 0
