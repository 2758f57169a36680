"""The stock `ssh`, kept away from the real account's keys, agent and configuration."""

import subprocess


class OpenSSH:
    def __init__(self, folder):
        self._folder = folder
        self.known_hosts = folder / "known_hosts"

    def new_key(self, name):
        path = self._folder / name
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def command(self, line, *options, key=None):
        """`line` is what the host was shown. The first value of an option is the one that holds.

        A copied line's `-t` and comment are left out, so that the options decide on a terminal.
        """
        program, *destination = line.partition(" -t #")[0].split()
        settings = [
            f"UserKnownHostsFile={self.known_hosts}",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            f"IdentityFile={key or 'none'}",
        ]
        ours = [word for setting in settings for word in ("-o", setting)]
        return [program, "-F", "/dev/null", *map(str, options), *ours, *destination]

    def run(self, line, *options, then=(), key=None, within=()):
        return subprocess.run(
            [*within, *self.command(line, *options, key=key), *then],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
        )
