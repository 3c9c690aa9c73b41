"""Sets up .venv if need be, then runs something in it. Needs only Python 3.11 or later.

python run.py              serve the dashboard
python run.py test         run the quick tests; add -m slow for the rest
python run.py benchmark    run the benchmarks
python run.py solve sixty  … or any other snakechain command
"""

from __future__ import annotations  # so that an old Python gets as far as the message below

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def environment(folder: str, *requirements: str) -> Path:
    """The Python of a virtual environment that has these requirements."""
    home = ROOT / folder
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = home / "installed.txt"
    # An editable install points at this folder, so one that was moved or copied needs another.
    made_for = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    known = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    known, wanted = known if known.startswith(made_for) else "", f"\n{' '.join(requirements)}\n"
    if wanted not in known:
        print(f"Setting up {folder}; this is needed once.", file=sys.stderr, flush=True)
        if not (stamp.exists() and python.exists()):
            # A copy of the interpreter can lose its libraries, as uv's does on macOS.
            venv.create(home, clear=True, with_pip=True, symlinks=os.name != "nt")
        if subprocess.call([python, "-m", "pip", "install", "--quiet", *requirements], cwd=ROOT):
            sys.exit(f"Could not install into {folder}; pip's message is above.")
        stamp.write_text((known or made_for) + wanted, encoding="utf-8")
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before anything checks it)
        sys.exit("snakechain needs Python 3.11 or later.")
    quick_tests = ["pytest", "-n", "2", "--dist", "worksteal", "-m", "not slow"]
    tools = {"test": quick_tests, "benchmark": ["benchmarks"]}
    if arguments and arguments[0] in tools:
        os.chdir(ROOT)
        python = environment(".venv", "--editable", ".[test]")
        command = [str(python), "-m", *tools[arguments[0]], *arguments[1:]]
    else:
        python = environment(".venv", "--editable", ".")
        # -P keeps a dashboard.py or chain.py in the user's folder from being run instead.
        command = [str(python), "-P", "-m", "dashboard", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the server itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
