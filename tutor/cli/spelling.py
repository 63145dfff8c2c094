"""Spell our signs in ASCII for an output that cannot encode them."""

import codecs

from anyascii import anyascii

IN_ASCII = "dicetutor-ascii"
"""The name to give a stream as its `errors`."""
_SPELLINGS = {"×": "x", "√": "sqrt ", "²": "^2"}
"""The signs that the library would spell in a way that a child might misread."""


def _spell(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler. Returns the text to write instead, and where to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    spellings = [_SPELLINGS.get(char) or anyascii(char) for char in unencodable]
    return "".join(spellings), error.end


codecs.register_error(IN_ASCII, _spell)
