"""A bad edit of `content` gets a sentence that names the file and the key."""

import shutil
from pathlib import Path

import pytest

import content
from content.check import check_tables
from content.models import TABLES


@pytest.fixture
def edit(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(content.__file__).parent, tmp_path / "content")
    monkeypatch.setattr(content, "_FOLDER", copy)

    def edited(name, old, new):
        file = copy / f"{name}.toml"
        file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
        content.table.cache_clear()
        check_tables.cache_clear()

    yield edited
    content.table.cache_clear()
    check_tables.cache_clear()


def test_every_table_has_its_shape():
    assert {it.stem for it in Path(content.__file__).parent.glob("*.toml")} == set(TABLES)
    check_tables()


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("skills", 'title = "Adding"', "", "add.title is missing"),
        ("skills", "codes =", 'exmaple = ""\ncodes =', "add.exmaple is not a key"),
        ("skills", "grade = 0", 'grade = "K"', "add.grade cannot be 'K'"),
        ("skills", "[add]", "[add", "cannot be read.*line"),
        ("boards", '"red-basic"]', '"red"]', "13.dice.3 should be named in dice.toml"),
        ("boards", "[21]", "[17]", r"17 needs a row \[17-up\]"),
        ("games", "top = 21", "top = 17", "21-up.rules.top should be named in boards.toml"),
        ("games", "[21-up]", "[17-up]", "17-up needs the page content/rules/17-up.md"),
        ("games", "players = [1, 4]", "players = [4]", "13-up needs the fewest"),
        ("games", "top = 13 }", "}", "13-up needs a top"),
        ("skills", "[bigger]", "[larger]", "needs a row named bigger"),
        ("skills", 'line = "black dice"', "", "add needs both asks and line"),
        ("computers", "strengths.medium", "strengths.middle", "strengths needs a row named medium"),
        ("calls", "[bingo]", "[bing]", "needs a row named bingo"),
        ("lessons", "\nwhy =", "\nline =", "needs a why"),
        ("lessons", "lit = [0]", "lit = [6]", "to count the"),
        ("dice", "faces = [2, 3, 4, 5, 6, 7, 8, 9]", "faces = []", "black-basic.faces cannot"),
        ("lessons", '"black 6"', '"blak 6"', r"\.1\.dice\.1 cannot be"),
    ],
)
def test_a_bad_table(edit, name, old, new, said):
    edit(name, old, new)
    with pytest.raises(content.ContentError, match=f"In content/{name}.toml, .*{said}"):
        check_tables()


def test_a_bad_blank_ends_a_command_with_a_sentence(edit, cli):
    edit("hints", "Look at each die by itself.", "Look at {the} die.")
    ran = cli("practice", "--skill", "13-up", "--seed", 1, typed="hint\n")
    assert ran.code == 1
    assert ran.err == "In content/hints.toml, nudges.one-black may hold no {blanks}.\n"


def test_a_command_checks_the_tables_before_it_uses_them(edit, cli):
    edit("calls", "pays = ", 'pays = "lots" #')
    ran = cli("learners")
    assert (ran.code, "bingo.pays cannot be 'lots'" in ran.err) == (1, True)
