"""What Pilot cannot show: the real command, on a real pseudo-terminal."""

import json
import re
import shlex
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from itertools import islice

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from exercises.challenges import Challenge
from tests.benchmarks.kills import kills
from tests.helpers import COMMAND, evaluate
from tests.terminal import Terminal

pytestmark = pytest.mark.long
LEAVES_ALTERNATE_SCREEN = b"\x1b[?1049l"


def product_asked(text):
    return re.search(r"(\d × \d) = \?", text)


def states_of(folder):
    """Of the processes whose command names the folder: S if asleep, or T if stopped."""
    listed = subprocess.check_output(["ps", "-eww", "-o", "stat=,command="], text=True)
    return {line.split()[0][0] for line in listed.splitlines() if str(folder) in line}


def counts(cli):
    report = json.loads(cli("report", "--format", "json").out)
    return report["questions"], report["correct"]


def test_progress_is_there_after_a_restart(cli):
    with Terminal() as app:
        app.wait("What is your name?")
        app.type("Ada\r3\t")
        app.wait(lambda text: "Multiply the green dice" in text and "skip lesson" not in text)
        app.type(f"{evaluate(app.wait(product_asked)[1])}\r")
        app.wait("★ 1")
        app.interrupt()
        assert app.ended() == 0
    with Terminal() as app:
        app.wait(lambda text: "Dice Tutor" in text and "Ada" in text and "My map" in text)
        app.type("q")
        assert app.ended() == 0
    assert counts(cli) == (1, 1)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_answer_moved_on_from_outlives_any_ending(cli, household, ada, how):
    household.store.close()
    with Terminal("practice", "--skill", "multiply") as app:
        first = app.wait(product_asked)[1]
        app.type(b"\xff" + f"{evaluate(first)}\r".encode())
        app.wait(lambda text: product_asked(text) and first not in text and "Not saved" not in text)
        app.child.kill(how)
        app.ended()
        assert how is signal.SIGKILL or LEAVES_ALTERNATE_SCREEN in app.raw
    assert counts(cli) == (1, 1)


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_a_held_lock_is_said_and_play_goes_on_once_the_answer_is_saved(
    cli, household, ada, folder, flags
):
    household.store.close()
    with Terminal("practice", "--skill", "multiply", *flags) as app:
        first = app.wait(product_asked)[1]
        with closing(sqlite3.connect(folder / "progress.db", isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            app.type(f"{evaluate(first)}\r")
            app.wait("Not saved yet: another program")
            app.type("987\r")
            app.idle(0.3)
        app.wait(lambda text: set(re.findall(r"(\d × \d) = \?", text)) - {first})
        assert flags or "Not saved" not in app.text
        app.interrupt()
        assert app.ended() == 0
    assert counts(cli) == (1, 1)


@pytest.mark.parametrize("flags", [[], ["--plain"]])
@pytest.mark.parametrize("how", ["Ctrl+C", signal.SIGTERM])
def test_whoever_stops_under_a_lock_is_told_of_the_one_answer(
    cli, household, ada, folder, flags, how
):
    household.store.close()
    with (
        Terminal("practice", "--skill", "multiply", *flags) as app,
        closing(sqlite3.connect(folder / "progress.db", isolation_level=None)) as other,
    ):
        answer = evaluate(app.wait(product_asked)[1])
        other.execute("BEGIN IMMEDIATE")
        app.type(f"{answer}\r")
        app.wait("Not saved yet")
        app.interrupt() if how == "Ctrl+C" else app.child.kill(how)
        assert app.ended() == 1
        assert b"The last answer was not kept." in app.raw
        assert b"Traceback" not in app.raw
    assert counts(cli) == (0, 0)


@pytest.mark.parametrize("environment", [{"NO_COLOR": "1"}, {"TERM": "linux", "COLORTERM": ""}])
def test_dice_differ_in_text(cli, environment):
    cli("learners", "add", "Ada")
    with Terminal("practice", "--skill", "13-up", **environment) as app:
        app.wait("skip lesson")
        assert app.wait(lambda text: "+ black 4" in text and "− red 2" in text)


def test_a_dumb_terminal_gets_lines():
    with Terminal(TERM="dumb") as app:
        app.wait("Question 1:")
        app.type("quit\r")
        assert (app.ended(), b"\x1b" in app.raw) == (0, False)


def test_a_burst_of_answers_arrives_whole_and_in_order_after_a_stall(cli, household):
    cli("learners", "add", "Ada")
    answers = [str(it.answer) for it in islice(Challenge("green", 60, 0, "burst").totals(), 12)]
    with Terminal("drill", "--totals", "green", "--code", "burst") as app:
        app.wait("Get ready")
        app.wait(product_asked)
        app.child.kill(signal.SIGSTOP)
        app.type("".join(f"9\x7f{answer}\r" for answer in answers))
        app.child.kill(signal.SIGCONT)
        app.wait("12 right")
        app.interrupt()
        assert app.ended() == 0
    household.store.database.reload()
    stored = list(household.store.answers.log(household.store.find("Ada")))
    assert [it.response.typed for it in stored] == [(answer,) for answer in answers]


def test_a_few_kills_at_random_moments_lose_nothing():
    figures = sum(kills(seed=0, count=5).values(), Counter())
    assert (figures["kills"], figures["lost"], figures["damaged"]) == (5, 0, 0)
    assert figures["ended badly"] == 0


def test_line_mode_edits(cli, household, ada):
    household.store.close()
    with Terminal("practice", "--plain", "--skill", "multiply") as app:
        app.wait("> ")
        app.type("6\x1b[D1\r")
        app.wait(lambda text: "Question 2" in text or "Try again" in text)
        app.interrupt()
        assert app.ended() == 0
    assert cli("report", "--format", "csv").out.splitlines()[1].split(",")[5] == "16"


@pytest.mark.parametrize("flags", ["", "--plain"])
def test_a_script_that_started_the_app_is_suspended_with_it(tmp_path, flags):
    script = tmp_path / "start.sh"
    script.write_text(
        f"{shlex.join(COMMAND)} --data-dir {tmp_path} practice {flags}\necho All over\n"
    )
    with Terminal(command=["sh", "-i"], PS1="shell: ", ENV="") as shell:
        shell.type(f"sh {script}\r")
        shell.wait("> " if flags else "What is your name?")
        # Python puts off a signal that comes between a prompt and its read.
        shell.wait(lambda _: states_of(tmp_path) == {"S"})
        shell.type("\x1a")
        shell.wait(lambda text: "shell:" in text.partition("Stopped")[2])
        shell.wait(lambda _: shell.child.getecho() and states_of(tmp_path) == {"T"})
        shell.raw = b""
        shell.type("fg\n")
        shell.wait(lambda _: (b"start.sh" if flags else b"your name?") in shell.raw)
        shell.type("quit\r" if flags else "\x03")
        shell.wait(lambda _: b"All over" in shell.raw)


def test_line_mode_goes_again_on_a_terminal():
    with Terminal("drill", "--plain", "--rolls", 1) as app:
        for keys in ("restart\r", "none\r"):
            app.wait("> ")
            app.type(keys)
        app.wait("Press Enter to go again")
        app.type("\r")
        app.wait(lambda _: app.raw.count(b"Question 1:") == 3)
        app.type("quit\r")
        assert app.ended() == 0


def test_keys_typed_at_the_first_frame_are_kept(cli):
    with Terminal() as app:
        app.wait("Dice Tutor")
        app.type("Ada\r3")
        app.wait("Lesson · Times 2")


def test_a_wrong_name_ends_the_first_frame_with_a_sentence(cli):
    with Terminal("practice", "--learner", "Nobody") as app:
        assert (app.ended(), b"no learner named" in app.raw) == (2, True)


def test_two_terminals_share_one_truth(cli, household, ada):
    with Terminal() as pupil:
        pupil.wait("My map")
        cli("assign", "--table", 7)
        pupil.wait("the 7 times table")
