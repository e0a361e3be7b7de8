"""Computers on a switch, as network namespaces, and programs that run on them."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest

from tests.vectors import ROOT
from tests.waiting import until

RELEASES = {"0.1.0": "591d49b", "0.2.0": "9a2220a"}


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


class Program:
    """Its methods are those in its script, which is in `tests`."""

    def __init__(self, folder, source=ROOT, prefix=(), arguments=(), script="lan_program.py"):
        self.folder = folder
        command = [*prefix, sys.executable, "-P", ROOT / "tests" / script, folder, *arguments]
        self.process = subprocess.Popen(
            command,
            env=os.environ | {"PYTHONPATH": str(source)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    def __getattr__(self, name):
        return partial(self._call, name)

    def _call(self, name, *arguments, **keywords):
        print(json.dumps([name, arguments, keywords]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def wait_for(self, **wanted):
        def reached():
            return wanted.items() <= (state := self.state()).items() and state

        return until(reached, every=0.03)

    def found(self, **wanted):
        def games():
            return [game for game in self.games() if wanted.items() <= game.items()]

        return until(games, every=0.03)[0]


class Machine:
    def __init__(self, room, name):
        self._room, self.name = room, name
        self.prefix = ("ip", "netns", "exec", name)

    def ip(self, *commands):
        for command in commands:
            ip(f"-n {self.name} {command}")

    def add_virtual_adapter(self, name, address, *, running=True):
        """It leads nowhere, as VirtualBox's and Docker's do."""
        self.ip(f"link add {name} type veth peer name {name}-end")
        self.ip(f"link set {name}-end netns {self._room.switch}")
        self.ip(f"address add {address} dev {name}", f"link set {name} up")
        if running:
            ip(f"-n {self._room.switch} link set {name}-end name v{self._room.next_number()} up")

    def plug(self, state):
        """At the switch's end, so the machine keeps its addresses."""
        ip(f"-n {self._room.switch} link set to{self.name[-1]} {state}")

    def move_to(self, address):
        self.ip("address flush dev wire", f"address add {address} dev wire")

    def run(self, source=ROOT, folder=None, **script):
        """With the `folder` of one that was killed, it is the same player's program."""
        folder = folder or self._room.folder / f"program{self._room.next_number()}"
        return self._room.enter_context(Program(folder, source, self.prefix, **script))


class Room(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self._numbers = folder, iter(range(100))
        self.switch = self._namespace("s")
        ip(f"-n {self.switch} link add switch up type bridge mcast_snooping 0")

    def next_number(self):
        return next(self._numbers)

    def _namespace(self, letter):
        if not shutil.which("ip") or os.geteuid() != 0:
            pytest.skip("needs root and iproute2")
        name = f"cwb{os.getpid()}room{letter}"
        try:
            ip(f"netns add {name}")
        except subprocess.CalledProcessError:
            pytest.skip("this machine does not allow network namespaces")
        self.callback(ip, f"netns delete {name}")
        return name

    def machine(self, letter, *addresses):
        """With those addresses and no other: not even a link-local one."""
        machine = Machine(self, self._namespace(letter))
        machine.ip(f"link add wire type veth peer name to{letter} netns {self.switch}")
        machine.ip("link set wire addrgenmode none", "link set wire up", "link set lo up")
        for address in addresses:
            machine.ip(f"address add {address} dev wire {'nodad' * (':' in address)}")
        ip(f"-n {self.switch} link set to{letter} master switch up")
        return machine


def check_out_release(version, folder):
    archive = ["git", "archive", RELEASES[version], "game", "rules", "sprites"]
    if not shutil.which("git"):
        pytest.skip("needs git")
    if (run := subprocess.run(archive, cwd=ROOT, capture_output=True)).returncode:
        pytest.skip("this clone does not have the release's commit")
    subprocess.run(["tar", "-x", "-C", folder], input=run.stdout, check=True)
    return folder


def play(host, guest, moves, *watchers):
    """The host is White."""
    for move in moves.split():
        before = host.state()["moves"].split()
        (guest if len(before) % 2 else host).send("move", move)
        for each in (host, guest, *watchers):
            each.wait_for(moves=" ".join([*before, move]))
