"""One class, saved in the many ways that schools and spreadsheets do. Every name is an example."""

import csv
import io
import zipfile
from random import Random
from typing import NamedTuple
from xml.sax.saxutils import escape

from tutor.household.roster.questions import IsItAPupil, WhichValues

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
_FIRST_NAMES = ["Tomás", "Ben", "Zoë", "Julia", "Anna", "Mary Jo", "Li", "Grace", "Page", "Émile"]
_LAST_NAMES = ["Pérez", "O’Neil", "Ng", "Child", "Register", "de la Cruz", "Last", "Smith-Orr"]


class Tab(NamedTuple):
    title: str
    rows: list
    hidden_rows: frozenset = frozenset()
    is_hidden: bool = False
    far_off: bool = False


def _cell(place, text):
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else ""


def _sheet(tab):
    rows = []
    for number, row in enumerate(tab.rows, 1):
        cells = "".join(_cell(f"{chr(65 + at)}{number}", text) for at, text in enumerate(row))
        rows.append(f'<row r="{number}" hidden="{int(number in tab.hidden_rows)}">{cells}</row>')
    if tab.far_off:
        rows.append(f'<row r="1000000">{_cell("XFD1000000", "x")}</row>')
    return f'<worksheet xmlns="{_MAIN}"><sheetData>{"".join(rows)}</sheetData></worksheet>'


def _links(kind, targets):
    each = (
        f'<Relationship Id="r{at}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for at, target in enumerate(targets)
    )
    return f'<Relationships xmlns="{_PACKAGE}">{"".join(each)}</Relationships>'


def workbook(*tabs):
    parts = [f"worksheets/{at}.xml" for at in range(len(tabs))]
    sheets = "".join(
        f'<sheet name="{tab.title}" sheetId="{at + 1}" r:id="r{at}" '
        f'state="{"hidden" if tab.is_hidden else "visible"}"/>'
        for at, tab in enumerate(tabs)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", _links("officeDocument", ["xl/workbook.xml"]))
        book.writestr("xl/_rels/workbook.xml.rels", _links("worksheet", parts))
        for part, tab in zip(parts, tabs, strict=True):
            book.writestr(f"xl/{part}", _sheet(tab))
        start = f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}">'
        book.writestr("xl/workbook.xml", f"{start}<sheets>{sheets}</sheets></workbook>")
    return file.getvalue()


_NAME_COLUMNS = [
    (["Name"], lambda first, last: [f"{first} {last}"]),
    (["Student name"], lambda first, last: [f"{last}, {first}"]),
    (["First name", "Last name"], lambda first, last: [first, last]),
    (["SURNAME", "FORENAME"], lambda first, last: [last, first]),
]


class Saved:
    """`strangers` are the rows that are no pupil: a leaver, a teacher or a footer."""

    def __init__(self, seed):
        self._rng = rng = Random(seed)
        people = [(first, last) for first in _FIRST_NAMES for last in _LAST_NAMES]
        chosen = rng.sample(people, rng.randint(5, 30))
        self.pupils = [" ".join(person) for person in chosen]
        headings, self._name_cells = rng.choice(_NAME_COLUMNS)
        self._extras = rng.sample(["ID", "Email", "Status", "Role"], rng.randint(0, 3))
        self.strangers = []
        body = [self._row(person, at) for at, person in enumerate(chosen)]
        self._add_strangers(body)
        title = rng.choice([[], [["Class 3B"]], [["Oak School", "Spring Term"], []]])
        self.rows = [*title, [*headings, *self._extras], *body, *rng.choice([[], [[], []]])]
        self.data = self._as_a_file()

    def _row(self, person, place, **unusual):
        usual = {"ID": str(100 + place), "Email": f"p{place}@example.org"}
        values = usual | {"Status": "Active", "Role": "Student"} | unusual
        return [*self._name_cells(*person), *map(values.get, self._extras)]

    def _add_strangers(self, body):
        rng = self._rng
        if rng.random() < 0.3:
            body.insert(rng.randint(1, len(body) - 3), [])
            is_spaced = True
        else:
            is_spaced = False
        for column, value in (("Status", "Not Attending"), ("Role", "Aide")):
            if column in self._extras and rng.random() < 0.5:
                self.strangers.append(self._row(("Hana", column + "son"), 99, **{column: value}))
                body.insert(rng.randint(0, len(body) - 3), self.strangers[-1])
        if rng.random() < 0.3:
            footers = [["Page 1 of 1"], ["Printed by the office"], ["Total:", "25"]]
            is_apart = not is_spaced and rng.random() < 0.5
            self.strangers.append(rng.choice([*footers, ["Mrs Brandt"]] if is_apart else footers))
            body += [[], self.strangers[-1]] if is_apart else [self.strangers[-1]]

    def _as_a_file(self):
        rng = self._rng
        if rng.random() < 0.25:
            return workbook(Tab("Class", self.rows))
        text = io.StringIO()
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        ends = rng.choice(["\n", "\r\n", "\r"])
        writer = csv.writer(
            text, delimiter=rng.choice(",;\t"), quoting=quoting, lineterminator=ends
        )
        width = max(map(len, self.rows)) * rng.randint(0, 1)
        writer.writerows([*row, *[""] * (width - len(row))] for row in self.rows)
        return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))

    def answer(self, question, answers):
        """As the teacher would."""
        if isinstance(question, WhichValues):
            answers["only"][question.heading] = ["Active"]
        elif isinstance(question, IsItAPupil):
            for row in question.rows:
                answers["is_a_pupil"][row.number] = self.rows[row.number - 1] not in self.strangers
        else:
            raise question
