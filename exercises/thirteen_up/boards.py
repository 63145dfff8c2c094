"""The three boards, as content/boards.toml lists them."""

from typing import NamedTuple

import content


class Board(NamedTuple):
    """The numbers from 1 to `top`, and the dice and turns for crossing them off."""

    top: int
    dice: tuple[str, ...]
    turns: int
    seconds: int

    @property
    def name(self) -> str:
        return f"{self.top} Up"

    @property
    def numbers(self) -> range:
        return range(1, self.top + 1)

    @property
    def total(self) -> int:
        """The score of a board with every number crossed off."""
        return sum(self.numbers)


def _boards() -> dict[int, Board]:
    rows = {int(top): row for top, row in content.table("boards").items()}
    boards = {}
    for top in sorted(rows):
        row = rows[top]
        boards[top] = Board(top, tuple(row["dice"]), row["turns"], row["seconds"])
    return boards


BOARDS = _boards()
"""Each board by its top number, smallest first."""
