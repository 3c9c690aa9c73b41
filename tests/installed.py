"""`python -m tests.installed VENV`: the command there works, away from the checkout."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

from tests.servers import ROOT, free_port, opened, running


def check(home):
    command = home / "bin" / "snakechain"
    solved = subprocess.check_output([command, "solve", "sixty", "--json"], cwd=home)
    assert round(json.loads(solved)["mean"], 2) == 48.20

    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    with running([command, "serve"], url, cwd=home, PORT=str(port)):
        page = opened(url).read().decode()
        files = re.findall(r'(?:href|src)="([^"]+)"', page)
        assert all(file.startswith(("/", "data:")) for file in files), files
        # The icon is in the page itself, and the style sheet asks for it too.
        files = [*(file for file in files if file.startswith("/")), "/assets/icon.svg"]
        assert b"<h1" in opened(f"{url}help/").read()
        served = {file: opened(urljoin(url, file)).read() for file in files}
    for asset in (ROOT / "assets").iterdir():
        assert asset.read_bytes() in served.values(), f"{asset.name} is not served"
    assert any(b"--bs-body-bg" in body for file, body in served.items() if "bootstrap" in file)


if __name__ == "__main__":
    check(Path(sys.argv[1]))
