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
    text = _EXCELS_HINT.sub("", text)
    separator = _separator(text)
    table = _cut(text, separator)
    if "\n" in "".join(table[-1][-1:] if table else ()).strip() and not text.rstrip().endswith('"'):
        raise Unreadable(f'Row {len(table)} opens a quotation mark (") that is never closed.')
    has_spaced_commas = separator == "," and not re.search(r",\S", text)
    return Sheet(rows_of(enumerate(table, 1)), "", is_unicode, has_spaced_commas)


def typed_sheet(text: str) -> Sheet:
    """Several lines are read as a file is. One line is names, with semicolons or commas between."""
    if len(text) > _LONGEST_PASTE:
        raise Illegal(
            f"That is too long for a class list: the limit is {_LONGEST_PASTE:,} letters."
        )
    if re.search(r"[\t\r\n]", text.strip()):
        return text_sheet(text)
    names = filter(str.strip, text.split(";" if ";" in text else ","))
    return Sheet(rows_of(enumerate(([name] for name in names), 1)))


def _separator(text: str) -> str:
    """No name has a tab in it, so tabs come first. Else it is what gives most rows one width."""
    lines = [line[:2000] for line in text.splitlines() if line.strip()][:_SAMPLED_LINES]
    if 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return "\t"

    def rows_alike(separator: str) -> int:
        widths = Counter(map(len, _cut("\n".join(lines), separator)))
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;|,", key=rows_alike)
    return best if rows_alike(best) else ","


def _cut(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text, newline=None)
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unreadable(f"That file cannot be read as CSV: {error}.") from error
