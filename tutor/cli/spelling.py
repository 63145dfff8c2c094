"""Spell our signs in ASCII for an output that cannot encode them."""

import codecs

IN_ASCII = "dicetutor-ascii"
"""The name to give a stream as its `errors`."""
_SPELLINGS = {"−": "-", "×": "x", "√": "sqrt ", "²": "^2", "…": "...", "·": "-", "’": "'"}


def _spell(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler. Returns the text to write instead, and where to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return "".join(_SPELLINGS.get(char, "?") for char in unencodable), error.end


codecs.register_error(IN_ASCII, _spell)
