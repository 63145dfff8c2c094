"""Rosters, near names, the PIN, and line mode's menu."""

import json

import pytest

from exercises.errors import Refused
from tests.helpers import rows_of
from tutor.household.roster import read_roster

NAMES = ["Ana Pérez", "Ben O’Neil", "Zoë Ng"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ana Pérez\nBen O’Neil\nZoë Ng",
        "Class 3B\n\n Ana  Pérez \r\nBen O’Neil\r\n\r\nZoë Ng\r\n",
        "Name\rAna Pérez\rBen O’Neil\rZoë Ng\r",
        "ANA PÉREZ\nBEN O’NEIL\nZOË NG\n",
        "Mrs. Lee, spring term;;\n;;\nID;LAST NAME;First_Name\n"
        "1;Pérez;Ana\n2;O’Neil;Ben\n;;\n3;Ng;Zoë\n",
        "Student,Parent name,Email\n"
        '"Pérez, Ana",Eva,e@x.org\n"O’Neil, Ben",Al,\n"Ng, Zoë",Jo,\nTotal,3,\n',
        "Students\n\tForename\tSurname\n\tAna\tPérez\n\tBen\tO’Neil\n\tZoë\tNg\n",
        "Mrs Smith 3B\nAna Pérez\nBen O’Neil\nZoë Ng\n3 students\n",
        "Preferred name,Legal Last Name\nAna,Pérez\nBen,O’Neil\nZoë,Ng\n",
        "1,Ana Pérez,3\n2,Ben O’Neil,3\n3,Zoë Ng,2\n",
    ],
)
def test_a_roster_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert [it.name for it in read_roster(tmp_path / "class.csv", []).new] == NAMES


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Ana,Perez\nBen,Ng\n", "no heading says which is which"),
        (b"Name,Student\nEva,Ana\n", "More than one column"),
        (b"Name\nAna\nBen\nana\n", "lines 2 and 4"),
        (b"Name\n" + b"Ana" * 20, "Line 2: That name is too long"),
        (b"Name\n\n", "no names"),
        (b"PK\x03\x04\x14\x00\x00\x00" + bytes(range(256)), "Save it from the spreadsheet as CSV"),
        (b"Ana\n" * 200_000, "too large"),
    ],
    ids=range(7),
)
def test_an_unclear_roster_names_the_cause(tmp_path, data, why):
    (tmp_path / "class.csv").write_bytes(data)
    with pytest.raises(Refused, match=why):
        read_roster(tmp_path / "class.csv", [])


def test_a_roster_is_shown_before_it_is_added(cli, tmp_path, folder):
    (tmp_path / "class.csv").write_text("Name,Grade\nAda,K\nBen,3rd\n")
    shown = cli("learners", "import", tmp_path / "class.csv")
    assert (shown.code, "Ben, grade 3" in shown.out, cli("learners").out) == (1, True, "")
    for added in ("Added 2 learners", "Added 0 learners"):
        assert added in cli("learners", "import", tmp_path / "class.csv", "--yes").out
    assert [it["grade"] for it in rows_of(folder / "progress.db")["learner"]] == [0, 3]


def test_a_near_name_is_suggested_and_never_makes_a_second_child(cli):
    for name in ("Ana Pérez", "Cara"):
        cli("learners", "add", name)
    for call in (("report", "--learner", "Ana"), ("learners", "add", "ana perez")):
        ran = cli(*call)
        assert (ran.code, 'Did you mean "Ana Pérez"?' in ran.err) == (2, True)


def test_the_menu_reaches_games_settings_and_grown_ups_behind_the_pin(cli, ada, folder):
    cli("pin", "set", typed="246810\n")
    assert b"246810" not in (folder / "progress.db").read_bytes()
    script = """settings, practice, 1111, 246810, daily goal, 25, done, back,
        grown, back, grown, 246810, assign, times, 7, everyone, , everyone, back, back,
        practice, skip, menu, play, quit, my map, back, drill, family, back,
        progress, days, open, 1, move, 246810, someone, yes, undo, quit"""
    script = [word.strip() for word in script.split(",")]
    ran = cli("menu", typed="\n".join(script) + "\n")
    assert (ran.code, ran.err, ran.out.count("That is not the PIN.")) == (0, "", 1)
    assert "Type a number from" not in ran.out
    assert "Learner Ada, Days 0" in ran.out and "Left out 1 answer." in ran.out
    assert "That is undone." in ran.out
    settings = {
        it["key"]: json.loads(it["value"]) for it in rows_of(folder / "progress.db")["setting"]
    }
    [task] = rows_of(folder / "progress.db")["assignment"]
    assert (settings["goal"], task["tables"]) == (25, "[7]")
    cli("pin", "clear")
    assert "Bring back" in cli("menu", typed="grown-ups\n").out


def test_no_name_is_taken_for_a_title_and_no_title_is_dropped_in_silence(tmp_path):
    (tmp_path / "class.csv").write_text("Room 12\nAnna List\nBo Room\n")
    assert read_roster(tmp_path / "class.csv", []).lines[1:] == [
        "  Anna List",
        "  Bo Room",
        "Not a name: 'Room 12'",
    ]
