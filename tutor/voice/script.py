"""Which of a screen's sentences are said now, and which are kept for hearing again."""

from collections.abc import Iterable, Sequence


class Once(str):
    """A standing instruction, such as "Add the black dice". A screen says it one time."""


class AtFirst(str):
    """How things stand as a question begins. A child who changes that need not be told."""


class OnRequest(str):
    """A detail, which is said only to a child who asks to hear it all again."""


class Script:
    """Follows one screen, and says only what is new on it."""

    def __init__(self) -> None:
        self.everything: list[str] = []
        """All that there was to say when it last spoke."""
        self._instructed: set[str] = set()

    def news(
        self, sentences: Iterable[str], remarks: Sequence[str] = (), *, is_afresh: bool = False
    ) -> list[str]:
        """`remarks` answer the last act, so they are said even if they were said before."""
        before = set() if is_afresh else set(self.everything)
        self.everything = list(dict.fromkeys(filter(None, sentences)))
        heard, kept_back = before | self._instructed, (OnRequest, AtFirst) if before else OnRequest
        new = [it for it in self.everything if it not in heard and not isinstance(it, kept_back)]
        self._instructed.update(it for it in new if isinstance(it, Once))
        return list(dict.fromkeys(filter(None, [*remarks, *new])))
