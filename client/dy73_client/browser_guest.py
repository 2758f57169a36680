"""The client of one browser guest. The door runs it, and connects it to the page."""

import os
import sys
import traceback
from functools import partial

from dy73.invite import parse_invite
from dy73.refusal import Refused
from dy73_client.local.settings import Settings
from dy73_client.ui.kit.app import App, Quit
from dy73_client.ui.kit.device.browser.device import Browser
from dy73_client.ui.screens.startup import run_client
from dy73_client.ui.session.client_session import LaunchPlan

LEFT = "I shall keep your points. Come back whenever you like."
# In place of an error that names part of the invite, which a browser guest is never told.
CUT_OFF = "The arcade would not let you in. Ask the host to show the code again."


def main() -> None:
    invite = os.environ["DY73_INVITE"]
    plan = LaunchPlan(None, None, "browser", invite)
    browser = Browser(sys.stdin.buffer, sys.stdout.buffer, drop=partial(_exit, plan))
    plan.on_browser_link = browser.share_link
    try:
        run_client(App(browser, Settings.load()), plan)
    except Quit:
        browser.end("left", plan.farewell.partition(": ")[2] or LEFT)
    except (Refused, ConnectionError) as error:
        names_the_invite = parse_invite(invite).address in str(error)
        browser.end("closed", CUT_OFF if names_the_invite else str(error))
    except Exception:
        traceback.print_exc()
        _exit(plan, 1)
    _exit(plan)


def _exit(plan: LaunchPlan, status: int = 0) -> None:
    """End at once, without leaving the party or a table, so that the player counts as away.

    A normal exit would also wait for the thread that reads standard input.
    """
    plan.disconnect()
    os._exit(status)


if __name__ == "__main__":
    main()
