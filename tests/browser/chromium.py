"""Finding and starting the browser."""

import os
import shutil
from pathlib import Path

from tests.needs import missing

NAMES = ("chromium", "chromium-browser", "google-chrome")


def launched(playwright):
    places = [
        os.environ.get("CHROMIUM"),
        *map(shutil.which, NAMES),
        playwright.chromium.executable_path,
    ]
    path = next((place for place in places if place and Path(place).exists()), None)
    if path is None:
        missing(
            "No browser. Install Chromium (apt install chromium, or "
            ".venv/bin/playwright install chromium), or set CHROMIUM to its path."
        )
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=path, args=quiet)
