import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from exercises.skills import SKILLS
from tests.helpers import COMMAND, Typist, answer_to, questions_in, report
from tutor.activities.games.setup import GAMES
from tutor.cli.spelling import IN_ASCII


def test_solve(cli):
    solved = json.loads(cli("solve", "--black", "5,10", "--red", 3, "--json").out)
    assert (solved["board"], solved["numbers"]) == (13, [2, 3, 5, 7, 10, 12])
    assert solved["ways"]["12"] == ["10 + 5 − 3"]
    assert "12 = 10 + 5 − 3" in cli("solve", "--black", " 5, １０", "--red", 3).out


def test_odds(cli):
    odds = json.loads(cli("odds", "--json").out)
    assert odds["mean"] == {"black": "30", "green": "121/4", "roots": "209/12", "square": "409/6"}
    assert (odds["round"]["tie"], odds["calls"]["bongo"]) == ("2285/131072", "39307/131072")
    assert "56.1%" in cli("odds").out


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ("solve", "Name the dice"),
        ("solve --black 5,14", "No black die shows 14"),
        ("solve --black five", "numbers on the dice"),
        ("solve --black 5 --board 12", "'13', '21', '35'"),
        ("solve --black 2,2,2,2,2,2,2,2", "at most 7"),
        ("practice --count 0", "from 1 to 10000"),
        ("practice --skill long-division", "multiply"),
        ("practice --learner Adda", 'Did you mean "Ada"'),
        ("play color-up --player Ada --player Zed", 'no learner named "Zed"'),
        ("play color-up --computers 3", "for 2 players, not 3"),
        ("play color-up-advanced --player Ada --computers 8", "3 to 8 players, not 9"),
        ("play color-up --together", "no choice of playing together"),
        ("drill --seconds 4", "from 5 to 600"),
        ("drill --rolls 21", "from 1 to 20"),
        ("drill --match --sprint", "Choose one drill"),
        ("drill --code 13-900S3R-X", "from 5 to 600"),
        ("learners add ada", "Ada already exists"),
        ("learners add Bo --grade 13", "from 0 to 12"),
        ("learners rename guest Bo", "guest"),
        ("learners remove guest --yes", "guest"),
    ],
)
def test_a_wrong_call_gets_one_sentence_and_exit_2(cli, call, why):
    cli("learners", "add", "Ada")
    ran = cli(*call.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert why in ran.err


def test_learners_are_added_renamed_and_removed_only_when_confirmed(cli):
    names = ["[/", "[red]Al", "<b>Al</b>", "=1+1", "O'Brien", "A/B", "さくら"]
    for name in names:
        assert cli("learners", "add", name).code == 0
    assert cli("learners", "rename", "o'brien", "Bo").code == 0
    assert (
        cli("learners", "remove", "[/").code
        == cli("learners", "remove", "[/", typed="n\n").code
        == 1
    )
    assert cli("learners", "remove", "A/B", typed="y\n").code == 0
    assert cli("learners", "list").out.splitlines() == [*names[:4], "Bo", "さくら"]


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_can_be_answered_from_its_line(cli, skill):
    cli("learners", "add", "Ada")
    ran = cli("practice", "--skill", skill, "--count", 8, "--seed", 3, typed=Typist())
    assert (ran.code, len(questions_in(ran.out))) == (0, 8)
    counts = report(cli)
    assert (counts["learner"], counts["questions"], counts["correct"]) == ("Ada", 8, 8)


def test_questions_keep_the_contracts_shape(cli):
    lines = questions_in(cli("practice", "--count", 30, "--seed", 1, typed=Typist()).out)
    assert re.fullmatch(r"green dice\. \d × \d = \?", lines[0])
    roll = r"black \d, black \d+, red \d\. Find every number from 1 to 13\."
    assert any(re.fullmatch(roll, line) for line in lines)


def test_hints_retries_and_skips_count_once_and_are_not_correct(cli):
    cli("learners", "add", "Ada")
    script = iter(["hint", "help", "²", None, "skip", "1004", None])
    ran = cli(
        "practice",
        "--skill",
        "multiply",
        "--count",
        4,
        typed=Typist(lambda it: next(script) or answer_to(it)),
    )
    counts = report(cli)
    assert (len(questions_in(ran.out)), counts["questions"], counts["correct"]) == (4, 4, 1)
    assert len(counts["needs_practice"]) >= 2
    assert [day["questions"] for day in counts["days"]] == [4]


def test_with_several_learners_line_mode_plays_as_the_guest_and_says_so(cli):
    for name in ("Ada", "Ben"):
        cli("learners", "add", name)
    ran = cli(typed="1\nquit\n1\n")
    assert (ran.code, "guest" in ran.out, len(questions_in(ran.out))) == (0, True, 2)
    assert report(cli, "--learner", "ada")["questions"] == 0


def test_the_same_seed_gives_the_same_set_and_game(cli):
    for call in (["practice"], ["play", "color-up-race", "--computers", 2]):
        first, again, other = (cli(*call, "--seed", it, typed=Typist()).out for it in (7, 7, 8))
        assert first == again != other


@pytest.mark.parametrize("game", GAMES)
def test_computers_alone_need_no_input(cli, game, folder):
    ran = cli("play", game, "--computers", GAMES[game].sizes[-1], "--seed", 1)
    assert (ran.code, "> " in ran.out, folder.exists()) == (0, False, False)
    assert re.match(r"Winners?: ", ran.out.splitlines()[-1])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_a_game_is_left_and_continued_in_line_mode(cli, game):
    cli("learners", "add", "Ada")
    assert "dicetutor continue" in cli("play", game, "--seed", 2).out
    assert cli("continue", typed="skip\n" * 500).out.splitlines()[-1].startswith("Winner")
    assert (cli("continue").code, report(cli)["games"]["finished"]) == (1, 1)


@pytest.mark.parametrize(
    ("text", "spelled"),
    [("6 ÷ 2 − 1", b"6 / 2 - 1"), ("√49 × 3²", b"sqrt 49 x 3^2"), ("“Zoë”", b'"Zoe"')],
)
def test_an_ascii_output_loses_no_sign(text, spelled):
    assert text.encode("ascii", IN_ASCII) == spelled


@pytest.mark.long
def test_a_pipe_with_odd_bytes_and_an_ascii_output(folder):
    ran = subprocess.run(
        [*COMMAND, "practice", "--skill", "multiply"],
        input=b"\xff\xfe\n" + b"9" * 100_000 + b"\n1\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert ran.returncode == 0
    assert all(
        it.startswith(b"Saving") for it in ran.stderr.splitlines()
    )  # As a slow machine says.
    assert len(re.findall(rb"Question \d: green dice\. \d x \d = \?", ran.stdout)) == 2


def test_an_unexpected_error_is_one_sentence_and_a_log(cli, folder, monkeypatch):
    monkeypatch.setattr("exercises.odds.mean", lambda *_: 1 / 0)
    ran = cli("odds")
    assert (ran.code, ran.err.count("\n"), "errors.log" in ran.err) == (1, 1, True)
    assert "ZeroDivisionError" in (folder / "errors.log").read_text()


def test_a_drill_in_line_mode_gives_a_code_that_replays_it(cli):
    cli("learners", "add", "Ada")
    first = cli("drill", "--rolls", 2, "--seconds", 300, typed=Typist()).out
    code = re.search(r"Challenge code: (\S+)", first)[1]
    again = cli("drill", "--code", code.lower(), typed=Typist()).out
    assert questions_in(first) == questions_in(again)
    assert ("first best" in first, "first best" in again, report(cli)["correct"]) == (
        True,
        False,
        4,
    )


def test_a_late_line_earns_nothing_and_is_told_so(cli, clock):
    def slowly(line):
        clock.advance(6)
        return answer_to(line)

    cli("learners", "add", "Ada")
    for call in (["--rolls", 1], ["--sprint"]):
        assert (
            "after the time ran out"
            in cli("drill", "--seconds", 5, *call, typed=Typist(slowly)).out
        )
    assert report(cli)["correct"] == 0


def test_a_match_in_line_mode(cli):
    ran = cli("drill", "--match", typed="skip\n" * 30)
    assert (len(questions_in(ran.out)), ran.out.splitlines()[-1][:6]) == (3, "Winner")


def test_version_and_shell_completion(cli):
    assert re.fullmatch(r"dicetutor, version \d+\.\d+\.\d+\n", cli("--version").out)
    asking = {
        "_DICETUTOR_COMPLETE": "bash_complete",
        "COMP_WORDS": "dicetutor play bi",
        "COMP_CWORD": "2",
    }
    assert b"bingo-bango-bongo" in subprocess.check_output(COMMAND, env=os.environ | asking)


def test_a_slow_read_shows_progress_beside_the_report(cli, monkeypatch):
    cli("learners", "add", "Ada")
    cli("practice", "--count", 6, typed=Typist())
    quick = cli("report", "--format", "json")
    monkeypatch.setattr("tutor.cli.waits._SLOW_SECONDS", -1)
    monkeypatch.setattr("tutor.cli.waits._ANSWERS_A_STEP", 2)
    slow = cli("report", "--format", "json")
    assert (quick.err, "Reading 6 answers" in slow.err, slow.out) == ("", True, quick.out)


def test_line_mode_help_offers_only_what_works(cli):
    for skill in ("multiply", "13-up"):
        said = cli("practice", "--skill", skill, typed="help\n").out
        assert "hint, skip or quit" in said
        assert not re.search(r"Tab|pause|Space|Backspace|click", said)
    assert "pause" in cli("drill", "--sprint", typed="help\n").out


@pytest.mark.parametrize(
    "call",
    [
        ("practice", "--skill", "x" * 100_000),
        ("practice", "--skill=" + "\n" * 100_000),
        ("solve", "--" + "x" * 100_000),
        ("solve", "--black", "x" * 1000),
        ("report", "--output", "x" * 100_000 + ".csv"),
        ("drill", "--code", "13-40S3R-"),
        ("drill", "--code", "MATCH-40S-"),
    ],
    ids=lambda call: " ".join(call)[:24],
)
def test_a_refusal_is_one_short_sentence(cli, call):
    ran = cli(*call)
    assert (ran.code != 0, len(ran.err) < 400, "unexpected" in ran.err) == (True, True, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a disk that is always full")
@pytest.mark.long
def test_output_to_a_full_disk_is_explained():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, "report", "--demo"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (1, b"Could not write the output: the disk is full.\n")


@pytest.mark.long
def test_a_pipe_is_utf_8_whatever_the_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    call = [*COMMAND, "practice", "--skill", "multiply", "--count", "1"]
    ran = subprocess.run(call, input="−1\n".encode(), capture_output=True)
    assert "You said −1" in ran.stdout.decode()


@pytest.mark.parametrize("call", [("play", "13-up"), ("drill",), ("drill", "--match")])
def test_a_first_board_is_taught_once_however_it_is_reached(cli, call):
    cli("learners", "add", "Ada")
    assert ["Lesson:" in cli(*call).out for _ in range(2)] == [True, False]


@pytest.mark.long
def test_on_a_pipe_any_number_of_the_board_answers_a_window(cli):
    cli("learners", "add", "Ada", "--grade", 6)
    reply = Typist(lambda line: answer_to(line) if "from 1 " in line or "Find" not in line else "1")
    asked = questions_in(cli("practice", "--count", 120, "--seed", 1, typed=reply).out)
    assert any("Find every" in it and "from 1 " not in it for it in asked)
    assert len(asked) == 120


def test_a_worksheet_can_keep_to_a_big_table(cli, household, ada):
    household.store.set_setting(ada, "table:11", True)
    assert "11 × 11" in cli("worksheet", "--skill", "multiply").out
