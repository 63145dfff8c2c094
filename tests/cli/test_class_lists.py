"""Class lists as schools export them. Every name here is an example."""

import io
from contextlib import suppress
from types import SimpleNamespace

import pytest

from exercises.errors import Refused
from tests.cli.saved_lists import Saved, Tab, workbook
from tests.helpers import Person, rows_of
from tutor.household.roster.files import book_of, read_book
from tutor.household.roster.pupils import ClassList
from tutor.household.roster.questions import ListAnswers, Question
from tutor.household.roster.text import typed_sheet

NAMES = ["Tomás Pérez", "Ben O’Neil", "Zoë Ng"]
LAYOUTS = {
    "bare": "Tomás Pérez\nBen O’Neil\nZoë Ng",
    "untidy": "\n Tomás  Pérez \r\nBen O’Neil\r\n\r\nZoë Ng\r\n",
    "old Mac lines": "Name\rTomás Pérez\rBen O’Neil\rZoë Ng\r",
    "capitals": "TOMÁS PÉREZ\nBEN O’NEIL\nZOË NG\n",
    "numbered": "1. Tomás Pérez\n2. Ben O’Neil\n3. Zoë Ng\n",
    "no headings": "1,Tomás Pérez,3\n2,Ben O’Neil,3\n3,Zoë Ng,2\n",
    "a title": "Spring term;;\n;;\nID;LAST NAME;First_Name\n1;Pérez;Tomás\n2;O’Neil;Ben\n3;Ng;Zoë",
    "tabs": "Students\n\tForename\tSurname\n\tTomás\tPérez\n\tBen\tO’Neil\n\tZoë\tNg\n",
    "bare commas": "Name\nPérez, Tomás\nO’Neil, Ben\nNg, Zoë\n",
    "name of pupil": "Name of pupil\nTomás Pérez\nBen O’Neil\nZoë Ng\n",
    "a comma among tabs": "Last name, first name\tGrade\nPérez, Tomás\t4\n"
    "O’Neil, Ben\t4\nNg, Zoë\t4",
    "Excel's hint": "sep=;\nName;Grade\nTomás Pérez;3\nBen O’Neil;3\nZoë Ng;3",
    "two pages": "Name,Year\nTomás Pérez,4\nBen O’Neil,4\nName,Year\nZoë Ng,4",
    "first name(s)": "Last name,First name(s)\nPérez,Tomás\nO’Neil,Ben\nNg,Zoë\n",
    "Google Classroom": "Last Name,First Name,Email Address,Quiz\nDate,,,2 Mar\nPoints,,,10\n"
    "Class average,,,8\nPérez,Tomás,t@example.org,9\nO’Neil,Ben,b@example.org,7\nNg,Zoë,,8\n",
    "Canvas": 'Student,ID,Section,Quiz\n    Points Possible,,,10\n"Pérez, Tomás",1,3B,9\n'
    '"O’Neil, Ben",2,3B,7\n"Ng, Zoë",3,3B,8\n"Student, Test",4,3B,\n',
    "OneRoster": "sourcedId,status,role,givenName,familyName,grades\n1,,student,Tomás,Pérez,03\n"
    "2,,teacher,Hana,Brandt,\n3,,student,Ben,O’Neil,03\n4,,student,Zoë,Ng,03\n",
    "PowerSchool": "Student_Number\tLastFirst\tGrade_Level\n1\tPérez, Tomás\t3\n"
    "2\tO’Neil, Ben\t3\n3\tNg, Zoë\t3\n",
    "SIMS": "Preferred Forename,Preferred Surname,Reg,Year\nTomás,Pérez,4B,Year 4\n"
    "Ben,O’Neil,4B,Year 4\nZoë,Ng,4B,Year 4\n",
}


def read(data, **answers):
    return ClassList(read_book(io.BytesIO(data), "class.csv"), ListAnswers(**answers)).roster([])


def names_in(data, **answers):
    return [pupil.name for pupil in read(data, **answers).new]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_however_it_was_saved(layout, encoding):
    assert [it.name for it in read(LAYOUTS[layout].encode(encoding)).new] == NAMES


CLASS = [["First name", "Last name"], *(name.split() for name in NAMES)]


def test_a_workbook_is_read_as_the_teacher_sees_it():
    rows = [*CLASS, ["Long", "Gone"]]
    book = workbook(Tab("2023", [["Old"]], is_hidden=True), Tab("3B", rows, {5}), Tab("Empty", []))
    assert names_in(book) == NAMES
    assert "Left out 1 hidden row: 5." in read(book).lines


def test_two_sheets_in_view_are_a_question_and_only_the_answer_is_read():
    book = workbook(Tab("Notes", [["Exported"]], far_off=True), Tab("3B", CLASS))
    with pytest.raises(Question, match='"Notes" and "3B"'):
        read(book)
    assert names_in(book, sheet="3b") == NAMES
    with pytest.raises(Refused, match="cell XFD1000000"):
        read(book, sheet="Notes")


def test_a_damaged_workbook_is_read_whole_or_refused():
    book = workbook(Tab("3B", CLASS))
    for place in range(4, len(book), 7):
        flipped = book[:place] + bytes([book[place] ^ 0xFF]) + book[place + 1 :]
        for damaged in (book[:place], flipped):
            with suppress(Refused):
                assert names_in(damaged) == NAMES


@pytest.mark.parametrize("name", ["שרה לוי", "Þóra", "李明", "Anna Register", "Miss Teacher"])
def test_no_name_is_judged_by_its_letters(name):
    assert names_in(f"Name\nSepp\n{name}\n".encode()) == ["Sepp", name]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_pasted_text_takes_the_same_road_as_a_file(layout):
    roster = ClassList(book_of(typed_sheet(LAYOUTS[layout])), ListAnswers()).roster([])
    assert [pupil.name for pupil in roster.new] == NAMES


@pytest.mark.parametrize("seed", range(300))
def test_a_class_saved_in_any_way_gives_its_pupils_or_a_question(seed):
    saved = Saved(seed)
    if not saved.strangers:
        assert names_in(saved.data) == saved.pupils
        return
    answers = {"only": {}, "is_a_pupil": {}}
    for _ in range(3):
        try:
            assert names_in(saved.data, **answers) == saved.pupils
            return
        except Question as question:
            saved.answer(question, answers)
    raise AssertionError(saved.rows)


def test_values_are_asked_about_and_answered_by_a_flag(cli, tmp_path):
    file = tmp_path / "class.csv"
    rows = ["First name,Last name,Status", "Ada,Ng,Active", "Ben,Fox,Withdrawal-20", "Cy,Orr,New"]
    file.write_text("\n".join(rows))
    refused = cli("learners", "import", file, "--yes")
    assert "--only" in refused.err and "Withdrawal-20" in refused.err
    assert "It has" in cli("learners", "import", file, "--only", "Status=Activ").err
    added = cli("learners", "import", file, "-y", "--only", "status=active", "--only", "3=New")
    assert "Left out row 3: Ben, Fox" in added.out
    assert cli("learners").out == "Ada Ng\nCy Orr\n"


def test_the_screens_let_any_row_be_a_pupil_or_the_headings(cli, ada):
    script = "grown-ups|add|Nombre, Ben, Room 4, Cy|headings|answer|no|open|4|add 1|quit"
    ran = cli("menu", typed=script.replace("|", "\n") + "\n")
    assert "Added 1 learner." in ran.out
    assert cli("learners").out == "Ada\nBen\n"


def test_line_modes_menu_takes_a_pasted_list_of_several_lines(cli, ada):
    pasted = ["First name\tLast name\tEmail", "Ben\tNg\tben@s.org", "", "Cy\tOrr\tcy@s.org"]
    cli("menu", typed=Person("grown-ups", "add", *pasted, "done", "add", "quit"))
    assert cli("learners").out == "Ada\nBen Ng\nCy Orr\n"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Ana,Perez\nBen,Ng\n", "which columns"),
        (b"Ada,Lovelace\nBen,Child\nCy,Twombly\n", "which columns"),
        (b"Name,Student\nEva,Ana\n", "which columns"),
        (b"Julia,Child\nAda,Lovelace\n", "which columns"),
        (b"Student,First name,Last name,Relationship\nAda Ng,Eva,Ng,Mother\n", "which columns"),
        (b"Vorname,Name\nAda,Ng\n", "which columns"),
        (b"Students\nAda,Ng\nBen,Fox\n", "which columns"),
        (b"Name\nAda Ng\nBen Fox\nPage 1 of 1\n", "row 4"),
        (b"Name\nAda Ng\nBen Fox\nCy Orr\n\nHana Brandt\n", "row 6"),
        (b"Name,Grade\nAda Ng,3\nHana Brandt,Teacher\nBen Fox,3\n", "row 3"),
        (b"Ada Ng\nBen Fox\nCy Orr\nTotal\n", "row 4"),
        (b"Class List\nAda Ng\nBen Fox\n", "row 1"),
        (b"Student,Grade\nAda Ng,3\n\nStudent name,Grade\nCy Orr,4\n", "row 2"),
        (b"Name\nLovelace,Ada\nvan Dyke,Dick\nYoung,Cy\n", "which columns"),
        (b'Ada\n"Ben\nCy\nDee\n', "Row 2 opens a quotation"),
        (b"Name\nAda Ng\nBen Fox\nCy Orr\nDi Wu\n\nLeft in 2025\nTom Old\n", "row 8"),
        (b"Name,Active\nAda,Yes\nBen,No\n", "which values"),
        (b"Name,Role\nAda,Student\nBen,Student (part time)\n", "which values"),
        (b"Room 12\nAna\n", "whether this is a pupil"),
        (b"Name\nAna\nBen\nana\n", "rows 2 and 4"),
        (b"Name\n" + b"Ana" * 20, "Row 2: That name is too long"),
        (b"Name\n\n", "no names"),
        ("Name\nTomás\n".encode("mac_roman"), "garbled"),
        ("Name\nAyşe\n".encode("cp1254"), "garbled"),
        (rb"{\rtf1 Ana\par}", "RTF"),
        (b"<html><td>Ana</td></html>", "web page"),
        (b"PK\x03\x04\x14\x00\x00\x00" + bytes(range(256)), "not a workbook"),
        (b"Ana\n" * 200_000, "too large"),
        (b"a," * 16_384 + b"\nAna" * 20_000, "columns"),
    ],
    ids=range(29),
)
def test_an_unclear_list_names_the_cause(data, why):
    with pytest.raises(Refused, match=why):
        read(data)


def test_no_row_is_dropped_unsaid():
    assert [it.name for it in read(b"Ada\nBen\nChild\nChloe\n").new] == [
        "Ada",
        "Ben",
        "Child",
        "Chloe",
    ]
    assert "Left out row 3: 2, teacher, Hana, Brandt" in read(LAYOUTS["OneRoster"].encode()).lines


@pytest.mark.parametrize(
    ("cells", "grades"),
    [(("3rd Grade", "Year 4"), [3, 3]), (("K", "1"), [0, 1]), (("9", "7"), [None, None])],
)
def test_school_grades_are_read_and_marks_are_not(cells, grades):
    text = "Name,Grade\nAda,{}\nBen,{}\n".format(*cells)
    assert [it.grade for it in read(text.encode()).new] == grades


def test_a_list_is_shown_before_it_is_added(cli, tmp_path, folder):
    (tmp_path / "class.csv").write_text("Name,Grade\nAda,K\nBen,3rd\n")
    shown = cli("learners", "import", tmp_path / "class.csv")
    assert (shown.code, "Ben, grade 3" in shown.out, cli("learners").out) == (1, True, "")
    for added in ("Added 2 learners", "Added 0 learners"):
        assert added in cli("learners", "import", tmp_path / "class.csv", "--yes").out
    assert [it["grade"] for it in rows_of(folder / "progress.db")["learner"]] == [0, 3]


def test_a_refusal_names_the_flag_that_settles_it_on_standard_input_too(cli):
    def imported(*flags):
        piped = SimpleNamespace(buffer=io.BytesIO(b"Room,12\nAna,Perez\n"), isatty=bool)
        return cli("learners", "import", "-", "--yes", *flags, typed=piped)

    assert "--names" in imported().err
    assert "--skip-row" in imported("--names", 1, "--names", 2).err
    assert imported("--names", 1, "--names", 2, "--skip-row", 1).code == 0
    assert cli("learners").out.startswith("Ana Perez")
