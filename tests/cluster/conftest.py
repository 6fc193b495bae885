import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from decimal import localcontext
from pathlib import Path

import psutil
import pytest

PLAYER = """
from decimal import getcontext
import sizes
from wagerlab.roulette import Player

getcontext().prec = 27

class Dice(Player):
    def __init__(self, table, fails=False):
        super().__init__(table)
        self.fails = fails

    def place_bets(self):
        from spots import SPOTS
        if self.fails and self.rounds_left == 3 and self.rng.random() < 0.01:
            raise ValueError("unlucky")
        self.table.place(self.rng.choice(SPOTS), sizes.stake() + getcontext().prec % 2)
"""


@pytest.fixture(scope="session")
def players(tmp_path_factory):
    """A folder with a player and two helper modules, which no worker can import."""
    folder = tmp_path_factory.mktemp("players")
    (folder / "dice.py").write_text(PLAYER)
    (folder / "sizes.py").write_text("def stake():\n    return 2\n")
    (folder / "spots.py").write_text("SPOTS = ('red', '17', 'dozen 2')\n")
    return folder


@pytest.fixture
def dice(players):

    with localcontext():
        yield f"{players}/dice.py"


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Start a Dask node with `dask_node.py`. Every one is ended with the module's tests."""
    nodes, folder = [], tmp_path_factory.mktemp("nodes")

    def node(*arguments):
        command = [sys.executable, "-P", Path(__file__).with_name("dask_node.py"), *arguments]
        nodes.append(
            subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, cwd=folder
            )
        )
        return nodes[-1]

    yield node
    for process in nodes:
        process.kill()
        process.communicate()


@pytest.fixture
def interrupt():
    """Run a command, press Ctrl-C once `ready(process)`, and return its code, its errors and what it left."""

    def press(arguments, ready):
        command = [sys.executable, "-m", "wagerlab", *arguments]
        process = psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
        children = []
        try:
            while not ready(process):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.02)
            children = process.children(recursive=True)
            os.killpg(process.pid, signal.SIGINT)
            _, errors = process.communicate(timeout=30)
            for _ in range(300):
                if not (left := list(filter(_runs, children))):
                    break
                time.sleep(0.02)
            return process.returncode, errors, left
        finally:
            for started in filter(_runs, [process, *children]):
                started.kill()

    return press


def _runs(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
