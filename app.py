"""The dashboard: `python app.py`, or `gunicorn app:server`."""

import sys

from dashboard.cli.main import main
from dashboard.server.application import create_app

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))

app = create_app()
server = app.server
