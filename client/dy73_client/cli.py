"""The `dy73` command: picks a subcommand and loads only what that one needs."""

import sys


def main() -> int:
    argv = sys.argv[1:]
    try:
        if argv[:1] == ["roll"]:
            from dy73_client.roller.roll_command import main as command
        elif argv[:1] == ["odds"]:
            from dy73_client.roller.odds_command import main as command
        else:
            from dy73_client.arcade_command import main as arcade

            return arcade(argv)
        return command(argv[1:])
    except KeyboardInterrupt:
        return 0
