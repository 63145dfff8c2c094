"""Class lists as schools export them. Every name here is an example."""

import io
import zipfile
from types import SimpleNamespace

import pytest

from exercises.errors import Refused
from tests.helpers import rows_of
from tutor.household.roster.pupils import Answers, read_roster
from tutor.household.roster.sheet import read_sheet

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
    "bare commas": "Name\nPérez, Tomás\nO’Neil, Ben\nNg, Zoë\nPage 1 of 1\n",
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


def read(data):
    return read_roster(read_sheet(io.BytesIO(data), "class.csv"), [], Answers())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_however_it_was_saved(layout, encoding):
    assert [it.name for it in read(LAYOUTS[layout].encode(encoding)).new] == NAMES


def workbook(*rows):
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="r" Type="{links}/{{}}" Target="{{}}"/></Relationships>'
    )
    cells = ("".join(f'<c t="inlineStr"><is><t>{it}</t></is></c>' for it in row) for row in rows)
    data = "".join(f"<row>{row}</row>" for row in cells)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        book.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/a.xml"))
        book.writestr(
            "xl/worksheets/a.xml",
            f'<worksheet xmlns="{main}"><sheetData>{data}</sheetData></worksheet>',
        )
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{main}" xmlns:r="{links}">'
            '<sheets><sheet name="3B" sheetId="1" r:id="r"/></sheets></workbook>',
        )
    return file.getvalue()


def test_a_workbook():
    book = workbook(["First name", "Last name"], *(name.split() for name in NAMES))
    assert [it.name for it in read(book).new] == NAMES


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Ana,Perez\nBen,Ng\n", "which columns"),
        (b"Ada,Lovelace\nBen,Child\nCy,Twombly\n", "which columns"),
        (b"Name,Student\nEva,Ana\n", "which columns"),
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
    ids=range(14),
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
        piped = SimpleNamespace(buffer=io.BytesIO(b"Mr,Example\nAna,Perez\n"), isatty=bool)
        return cli("learners", "import", "-", "--yes", *flags, typed=piped)

    assert "--names" in imported().err
    assert "--skip-row" in imported("--names", 1, "--names", 2).err
    assert imported("--names", 1, "--names", 2, "--skip-row", 1).code == 0
    assert cli("learners").out.startswith("Ana Perez")
