"""Whatever anyone is told about what a learner did is a claim, so that it can be checked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable


class Claim(ABC):
    """A statement about a learner. Its fields are the facts, and its words say no more than those.

    Each kind has a check in tests/claims, which works it out again from the raw log.
    """

    @property
    @abstractmethod
    def words(self) -> str: ...

    @property
    def in_brief(self) -> str:
        """Shorter words, for a page that is short of room."""
        return self.words


def words_of(claims: Iterable[Claim | None]) -> list[str]:
    return [claim.words for claim in claims if claim]
