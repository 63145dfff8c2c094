"""The skills that practice teaches, as content/skills.toml lists them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import content


@dataclass(frozen=True)
class Skill:
    key: str
    title: str
    example: str
    game: str
    codes: list[str]
    asks: str = ""
    line: str = ""
    grade: int | None = None
    needs: Mapping[str, int] = field(default_factory=dict)
    board: int | None = None
    """The board's top number, for a skill that asks for every cross-off number."""

    @property
    def is_roll(self) -> bool:
        """Whether it is answered with marks on a board, not with a total."""
        return bool(self.board) or self.key == "steal"


SKILLS = {key: Skill(key, **row) for key, row in content.table("skills").items()}
