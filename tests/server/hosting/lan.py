"""Two machines and a cable, made of network namespaces, so that no packet leaves the test."""

import os
import shutil
import subprocess

import pytest

from tests.harness import eventually


class Machine:
    def __init__(self):
        self.name = f"dy73-{os.getpid()}-{os.urandom(3).hex()}"
        made = shutil.which("ip") and subprocess.run(
            ["ip", "netns", "add", self.name], capture_output=True
        )
        if not made or made.returncode:
            pytest.skip("needs `ip netns`, which takes Linux and root")
        self.within = ("ip", "netns", "exec", self.name)
        self.ip("link set lo up")

    def ip(self, *commands):
        subprocess.run(
            ["ip", "-n", self.name, "-batch", "-"], input="\n".join(commands), text=True, check=True
        )

    def plug(self, device, *addresses, into, as_device):
        """A cable from a new device here to a new one on `into`, which is left without address."""
        self.ip(f"link add {device} type veth peer name {as_device} netns {into.name}")
        self.configure(device, *addresses)
        into.configure(as_device)
        for end, name in [(self, device), (into, as_device)]:  # Linux can take a second to notice
            eventually(lambda end=end, name=name: "state UP" in end.run("ip", "link", "show", name))

    def configure(self, device, *addresses):
        # Without duplicate detection an IPv6 address can be used at once.
        self.ip(
            *(f"addr add {each} dev {device} {'nodad' * (':' in each)}" for each in addresses),
            f"link set {device} up",
        )

    def run(self, *command):
        result = subprocess.run([*self.within, *command], capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def close(self):
        subprocess.run(["ip", "netns", "delete", self.name], check=True)


def connect_machines(host, host_address, friend, friend_address):
    host.plug("eth0", host_address, into=friend, as_device="eth0")
    friend.configure("eth0", friend_address)
