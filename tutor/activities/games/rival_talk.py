"""What the first computer at the table says as the game goes."""

from collections.abc import Callable, Sequence

from exercises.rivals import RIVALS, remark
from tutor.activities.games.setup import Setup


class RivalTalk:
    """`key` names the computer, and `latest` is its last remark. With none, both are empty."""

    def __init__(self, setup: Setup, say: Callable[[str], None]) -> None:
        self._seats, self._say, self.latest = setup.seats, say, ""
        self.key = next((it.strength for it in setup.seats if it.strength and setup.people), "")
        self._remark("hello")

    def react_to(self, seat: int | None) -> None:
        """To something good that this seat has done."""
        if seat is not None and self._seats[seat].strength in ("", self.key):
            self._remark("nice" if self._seats[seat].is_person else "mine")

    def end(self, winners: Sequence[int]) -> None:
        has_won = any(self._seats[seat].strength == self.key for seat in winners)
        self._remark("lost" if not has_won else "tied" if winners[1:] else "won")

    def _remark(self, occasion: str) -> None:
        if self.key:
            self.latest = remark(self.key, occasion)
        if self.key in RIVALS:
            self._say(f"{RIVALS[self.key].name}: “{self.latest}”")
