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
        heard = before | self._instructed
        kept_back = (OnRequest, AtFirst) if before else OnRequest
        new = [
            sentence
            for sentence in self.everything
            if sentence not in heard and not isinstance(sentence, kept_back)
        ]
        self._instructed.update(sentence for sentence in new if isinstance(sentence, Once))
        return list(dict.fromkeys(filter(None, [*remarks, *new])))
