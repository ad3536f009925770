#!/usr/bin/env python3
"""Run wuzi from this folder, in a virtual environment that is made on first use.

python3 run.py               open a board in the browser
python3 run.py test [ARGS]   run the tests
python3 run.py ARGS          any `wuzi` command, such as: serve --host 0.0.0.0
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def make_source_path_relative() -> None:
    """Rewrite the editable install's .pth file on Windows to hold a relative path.

    Python reads that file in the system's code page, and may fail to start if the path has
    Chinese characters.
    """
    for link in ENVIRONMENT.glob("Lib/site-packages/*wuzi.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent))


def install(extras: str) -> None:
    """Install wuzi, unless it is installed and neither pyproject.toml nor its path has changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    sys.stderr.write("Installing wuzi into .venv. This happens once, and takes a minute.\n")
    make_source_path_relative()  # an earlier installation may have left an absolute path
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--prefer-binary"]
    if subprocess.call([*pip, "--editable", "." + extras], cwd=ROOT):
        sys.exit("The installation failed; pip's message is above.")
    make_source_path_relative()
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may be started by any Python
        sys.exit("wuzi needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-m", "wuzi", *arguments]
    if os.name == "nt":  # on Windows, exec would return to the prompt while wuzi still runs
        signal.signal(signal.SIGINT, lambda *_: None)  # wuzi gets Ctrl-C too, and exits by itself
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
