#!/usr/bin/env python3
"""Install what GOBLIN needs into .venv, then run it.

python3 run.py [--demo] [--lan] [--host H] [--port P] [--no-browser]    serve the site
python3 run.py test [--quick] [pytest's flags]                          run the tests
python3 run.py COMMAND ...                                              any manage.py command
"""

# Only the standard library, and no syntax that would hide the message below from an old Python 3.
import hashlib
import os
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = (
    os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit("GOBLIN needs Python 3.11 or newer, and this is " + found + ". Get one from python.org.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]])
    install("requirements.txt")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    return hand_over([os.path.join(ROOT, "manage.py"), *arguments])


def install(requirements: str) -> None:
    """Does nothing, and needs no network, unless the requirements have changed."""
    if not works([PYTHON, "-c", "import pip"]):
        say("Making a Python environment in .venv ...")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
            sys.exit("The environment could not be made. On Debian or Ubuntu, install python3-venv first.")
    wanted = hashlib.sha256()
    for name in sorted({"requirements.txt", requirements}):
        with open(os.path.join(ROOT, name), "rb") as file:
            wanted.update(file.read())
    stamp = os.path.join(VENV, "installed-" + wanted.hexdigest()[:16])
    if os.path.exists(stamp):
        return
    say("Installing what GOBLIN needs. The first time takes a minute or two ...")
    # The newest release of a package may have no wheel for this machine, and would need a compiler.
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call([*pip, "-r", requirements], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Check the connection and run this again.")
    with open(stamp, "w"):
        pass


def works(command: "list[str]") -> bool:
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def hand_over(arguments: "list[str]") -> int:
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows cannot replace a process. Ctrl-C reaches the child too, so this one only waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, *arguments])


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
