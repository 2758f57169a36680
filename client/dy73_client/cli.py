"""The `dy73` command."""

import sys


def main() -> int:
    argv = sys.argv[1:]
    try:
        # Only the chosen command is imported: loading the screens would double the time of a roll.
        if argv[:1] == ["roll"]:
            from dy73_client.roller import roll_command

            return roll_command.main(argv[1:])
        if argv[:1] == ["odds"]:
            from dy73_client.roller import odds_command

            return odds_command.main(argv[1:])
        from dy73_client import arcade_command

        return arcade_command.main(argv)
    except KeyboardInterrupt:
        return 0
