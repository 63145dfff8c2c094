"""Spell our signs in ASCII for an output that cannot encode them."""

import codecs

IN_ASCII = "dicetutor-ascii"
_SPELLINGS = {"−": "-", "×": "x", "√": "sqrt ", "²": "^2", "…": "...", "·": "-", "’": "'"}


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return "".join(_SPELLINGS.get(char, "?") for char in unencodable), error.end


codecs.register_error(IN_ASCII, _spell)
