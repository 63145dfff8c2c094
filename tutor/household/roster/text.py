"""A class list that is text, whether it was saved, pasted or typed."""

import csv
import io
import re
from collections import Counter

from exercises.errors import Illegal, Unreadable
from tutor.household.roster.sheet import Sheet, rows_of

_SAMPLED_LINES = 50
_LONGEST_PASTE = 500_000
_EXCELS_HINT = re.compile(r"\Asep=.(?=[\r\n])")


def text_sheet(text: str, *, is_unicode: bool = True) -> Sheet:
    """Cut text into rows and cells, at whichever separator it uses."""
    text = _EXCELS_HINT.sub("", text)
    separator = _separator(text)
    table = _cut(text, separator)
    if _has_an_open_quote(text, table):
        raise Unreadable(f'Row {len(table)} opens a quotation mark (") that is never closed.')
    has_spaced_commas = separator == "," and not re.search(r",\S", text)
    rows = rows_of(enumerate(table, 1))
    return Sheet(rows, is_unicode=is_unicode, has_spaced_commas=has_spaced_commas)


def _has_an_open_quote(text: str, table: list[list[str]]) -> bool:
    """A quotation mark that is never closed takes all the lines after it into the last cell."""
    if not (table and table[-1]):
        return False
    last_cell = table[-1][-1]
    return "\n" in last_cell.strip() and not text.rstrip().endswith('"')


def typed_sheet(text: str) -> Sheet:
    """Several lines are read as a file is. One line is names, with semicolons or commas between."""
    if len(text) > _LONGEST_PASTE:
        raise Illegal(
            f"That is too long for a class list: the limit is {_LONGEST_PASTE:,} letters."
        )
    if re.search(r"[\t\r\n]", text.strip()):
        return text_sheet(text)
    separator = ";" if ";" in text else ","
    table = [[name] for name in text.split(separator) if name.strip()]
    return Sheet(rows_of(enumerate(table, 1)))


def _separator(text: str) -> str:
    """Guess what separates the cells.

    No name has a tab in it, so tabs come first. Otherwise it is whatever cuts the most rows into
    the same number of cells.
    """
    filled_lines = [line for line in text.splitlines() if line.strip()]
    lines = [line[:2000] for line in filled_lines[:_SAMPLED_LINES]]
    lines_with_tabs = sum("\t" in line.strip() for line in lines)
    if 2 * lines_with_tabs >= len(lines):
        return "\t"

    def rows_alike(separator: str) -> int:
        table = _cut("\n".join(lines), separator)
        rows_by_width = Counter(len(row) for row in table if len(row) > 1)
        return max(rows_by_width.values(), default=0)

    best = max("\t;|,", key=rows_alike)
    return best if rows_alike(best) else ","


def _cut(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text, newline=None)
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unreadable(f"That file cannot be read as CSV: {error}.") from error
