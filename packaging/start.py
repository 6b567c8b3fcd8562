"""Installs Armor Workshop into a private environment, once, and starts it. Needs only Python 3.11 or later.

python3 packaging/start.py [FILE]    open the window
python3 packaging/start.py test      run the tests, without a screen; further arguments go to pytest
python3 packaging/start.py build     build the stand-alone program in dist/
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Not .venv, which uv and editors manage as their own.
ENVIRONMENT = ROOT / ".start"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
RECEIPT = ENVIRONMENT / "installed.txt"
# Each is also the name of the extra that it needs.
TASKS = {"test": ["-m", "pytest"], "build": ["packaging/freeze.py"]}


def install(extra: str) -> None:
    """The receipt lists what is installed. It is absent during an install, so an interrupted one starts afresh."""
    place = ascii((str(ROOT), sys.version_info[:2]))
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = RECEIPT.read_text().splitlines() if RECEIPT.exists() and Path(PYTHON).exists() else []
    if {place, project + extra} <= set(done):
        return
    print(f"Installing into {ENVIRONMENT}. This needs the network, once.", flush=True)
    RECEIPT.unlink(missing_ok=True)
    if place not in done:
        done = [place]
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
            sys.exit("The environment could not be made. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", f".[{extra}]" if extra else "."]
    status = subprocess.call(pip, cwd=ROOT)
    if status == 0:
        done = [place, project, project + extra, *(line for line in done if line.startswith(project))]
    if status in (0, 1):
        # With 1, pip gave up in good order: what ran before still runs, also offline.
        RECEIPT.write_text("\n".join(done))
    if status:
        sys.exit("The install failed. Check the network connection, then run this again.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Armor Workshop needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments and arguments[0] in TASKS:
        task, *rest = arguments
        install(task)
        screenless = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        return subprocess.call([PYTHON, *TASKS[task], *rest], cwd=ROOT, env=screenless)
    install("")
    return subprocess.call([PYTHON, "-P", "-m", "workshop_ui", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
