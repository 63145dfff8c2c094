"""What the first computer at the table says as the game goes."""

from collections.abc import Callable, Sequence

from exercises.rivals import RIVALS, remarks
from tutor.activities.games.setup import Setup


class RivalTalk:
    """`key` names the computer, and `latest` is its last remark. With none, both are empty."""

    def __init__(self, setup: Setup, games_before: int, say: Callable[[str], None]) -> None:
        self._seats = setup.seats
        self._say = say
        self.latest = ""
        self.key = next(
            (seat.strength for seat in setup.seats if seat.strength and setup.people), ""
        )
        self._games_before = games_before
        self._unsaid: dict[str, list[str]] = {}
        self._remark("hello")

    def react_to(self, seat: int | None, event: str, **details: object) -> None:
        """To something good that this seat has done. `event` is one of content/computers.toml."""
        if seat is not None and self._seats[seat].strength in ("", self.key):
            whose = "nice" if self._seats[seat].is_person else "mine"
            self._remark(whose, f"{whose}-{event}", **details)

    def hush(self) -> None:
        """New dice are down, so the last remark is no longer true."""
        self.latest = ""

    def end(self, winners: Sequence[int]) -> None:
        has_won = any(self._seats[seat].strength == self.key for seat in winners)
        if has_won:
            self._remark("tied" if winners[1:] else "won")
        else:
            self._remark(
                "lost" if any(self._seats[at].is_person for at in winners) else "outplayed"
            )

    def _remark(self, *occasions: str, **details: object) -> None:
        if self.key:
            self.latest = " ".join(map(self._fresh, occasions)).format(**details)
        if self.key in RIVALS:
            self._say(f"{RIVALS[self.key].name}: “{self.latest}”")

    def _fresh(self, occasion: str) -> str:
        """Each is said once before any is said again, and each game starts with another."""
        if not self._unsaid.get(occasion):
            lines = remarks(self.key, occasion)
            first = self._games_before % len(lines)
            self._unsaid[occasion] = [*lines[first:], *lines[:first]]
        return self._unsaid[occasion].pop(0)
