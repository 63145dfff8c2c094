"""Use an installed `dicetutor` from an empty folder, to show that its package is whole."""

import json
import os
import pty
import select
import subprocess
import sys
from tempfile import TemporaryDirectory


def first_screen(command: str, folder: str) -> bytes:
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([command], cwd=folder, env=environment, **streams) as app:
        seen = b""
        while b"picked for you" not in seen and select.select([ours], [], [], 30)[0]:
            seen += os.read(ours, 65536)
        app.terminate()
        while app.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                os.read(ours, 65536)
    return seen


def main(command: str) -> None:
    with TemporaryDirectory() as folder:
        os.environ["DICETUTOR_DATA_DIR"] = folder

        def run(call: str, typed: str = "") -> str:
            arguments = [command, *call.split()]
            return subprocess.check_output(arguments, cwd=folder, input=typed, encoding="utf-8")

        run("learners add Example")
        assert "Question 3:" in run("practice --count 3", "help\nhint\nskip\nskip\nskip\n")
        assert run("play 35-up --computers 2").splitlines()[-1].startswith("Winner")
        assert json.loads(run("report --format json"))["questions"] == 3
        assert b"picked for you" in first_screen(command, folder)
    print("It runs practice, a game, a report and the home screen.")


if __name__ == "__main__":
    main(sys.argv[1])
