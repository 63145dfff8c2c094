"""What the first computer at the table says as the game goes."""

from collections.abc import Callable, Sequence

from exercises.rivals import RIVALS, remarks
from tutor.activities.games.setup import Setup


class RivalTalk:
    """The remarks of the first computer at the table. It talks only if a person is playing."""

    def __init__(self, setup: Setup, games_before: int, say: Callable[[str], None]) -> None:
        self._seats = setup.seats
        self._say = say
        computers = [seat.strength for seat in setup.seats if not seat.is_person]
        self.key = computers[0] if computers and setup.people else ""
        """Which computer talks. Empty if none does."""
        self.latest = ""
        """Its last remark."""
        self._games_before = games_before
        self._unsaid: dict[str, list[str]] = {}
        """For each occasion, the remarks that have not been used yet."""
        self._remark("hello")

    def react_to(self, seat: int | None, event: str, **details: object) -> None:
        """Remark on something good that a person, or this computer itself, has done.

        `event` is one of those in content/computers.toml, and `details` fill in its blanks.
        """
        if seat is None:
            return
        if self._seats[seat].is_person:
            self._remark("nice", f"nice-{event}", **details)
        elif self._seats[seat].strength == self.key:
            self._remark("mine", f"mine-{event}", **details)

    def hush(self) -> None:
        """Forget the last remark, which is no longer true once new dice are down."""
        self.latest = ""

    def end(self, winners: Sequence[int]) -> None:
        """Remark on the result of the game."""
        winning_seats = [self._seats[place] for place in winners]
        if any(seat.strength == self.key for seat in winning_seats):
            occasion = "tied" if len(winners) > 1 else "won"
        elif any(seat.is_person for seat in winning_seats):
            occasion = "lost"
        else:
            occasion = "outplayed"
        self._remark(occasion)

    def _remark(self, *occasions: str, **details: object) -> None:
        """Make a remark from a line for each occasion. Only a named rival's goes in the notes."""
        if self.key:
            lines = [self._next_line(occasion) for occasion in occasions]
            self.latest = " ".join(lines).format(**details)
        if self.key in RIVALS:
            self._say(f"{RIVALS[self.key].name}: “{self.latest}”")

    def _next_line(self, occasion: str) -> str:
        """Use each line once before repeating any, and start each game with a different one."""
        if not self._unsaid.get(occasion):
            lines = remarks(self.key, occasion)
            first = self._games_before % len(lines)
            self._unsaid[occasion] = [*lines[first:], *lines[:first]]
        return self._unsaid[occasion].pop(0)
