"""The dashboard: `python app.py`, or `gunicorn app:server`."""

import sys

from dashboard.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))

from dashboard.server.application import create_app  # after the command, which may not need it

app = create_app()
server = app.server
