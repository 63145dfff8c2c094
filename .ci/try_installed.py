"""Use an installed `dicetutor` from an empty folder, to show that its package is whole."""

import json
import os
import pty
import select
import subprocess
import sys
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener


def first_screen(command: str, folder: str) -> bytes:
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([command], cwd=folder, env=environment, **streams) as app:
        seen = b""
        while b"My map" not in seen and select.select([ours], [], [], 30)[0]:
            seen += os.read(ours, 65536)
        app.terminate()
        while app.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                os.read(ours, 65536)
    return seen


def served_files(command: str, folder: str) -> list[bytes]:
    call = [command, "serve", "--port", "0"]
    with subprocess.Popen(call, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = next(line.strip() for line in server.stdout or () if line.startswith("http://"))
            get = build_opener(ProxyHandler({})).open
            return [get(url + it).read() for it in ("", "static/main.js", "static/base.css")]
        finally:
            server.terminate()
            server.communicate()


def main(command: str, extra: str = "") -> None:
    with TemporaryDirectory() as folder:
        os.environ["DICETUTOR_DATA_DIR"] = folder

        def run(call: str, typed: str = "") -> str:
            arguments = [command, *call.split()]
            return subprocess.check_output(arguments, cwd=folder, input=typed, encoding="utf-8")

        run("learners add Example")
        assert "Question 3:" in run("practice --count 3", "help\nhint\nskip\nskip\nskip\n")
        assert run("play 35-up --computers 2").splitlines()[-1].startswith("Winner")
        assert json.loads(run("report --format json"))["questions"] == 3
        assert b"My map" in first_screen(command, folder)
        if extra == "web":
            assert all(served_files(command, folder))
        else:
            refused = subprocess.run([command, "serve"], cwd=folder, capture_output=True)
            assert (refused.returncode, b"[web]" in refused.stderr) == (1, True)
    print(f"It runs practice, a game, a report, home and serve, with {extra or 'no'} extra.")


if __name__ == "__main__":
    main(*sys.argv[1:])
