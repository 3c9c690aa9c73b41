"""The logic of the page's scripts, in Node and with no browser."""

import subprocess

from tests.boards import ROOT
from tests.needs import program


def test_the_address_its_history_and_the_shelf():
    command = [program("node", "apt install nodejs"), "--test", "tests/scripts/state.test.mjs"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
