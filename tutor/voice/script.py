"""Which of a screen's sentences are said now, and which are kept for hearing again."""

from collections.abc import Iterable, Sequence


class Once(str):
    """A standing instruction, such as "Add the black dice". A screen says it one time."""


class AtFirst(str):
    """How things stand as a question begins. It is not said again when the child changes them."""


class OnRequest(str):
    """A detail, which is said only to a child who asks to hear it all again."""


class Script:
    """Follows one screen, and says only what is new on it."""

    def __init__(self) -> None:
        self.everything: list[str] = []
        """All that there was to say at the last call of `news`, whether or not it was said."""
        self._instructions_given: set[str] = set()

    def news(
        self, sentences: Iterable[str], remarks: Sequence[str] = (), *, is_afresh: bool = False
    ) -> list[str]:
        """What to say now: the `remarks`, and then those of the `sentences` that are new.

        Remarks answer the child's last act, so they are said even if they were said before.
        With `is_afresh`, only the standing instructions count as heard already.
        """
        previous = set() if is_afresh else set(self.everything)
        self.everything = _distinct(sentences)
        heard = previous | self._instructions_given
        kept_back = (OnRequest, AtFirst) if previous else OnRequest
        to_say = list(remarks)
        for sentence in self.everything:
            if sentence in heard or isinstance(sentence, kept_back):
                continue
            to_say.append(sentence)
            if isinstance(sentence, Once):
                self._instructions_given.add(sentence)
        return _distinct(to_say)


def _distinct(sentences: Iterable[str]) -> list[str]:
    """The sentences in order, without repeats or empty ones."""
    return list(dict.fromkeys(filter(None, sentences)))
