"""The players who are coming to a table, before its game begins."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from exercises.errors import Illegal
from tutor.activities.games.setup import Setup, seated
from tutor.activities.together.presence import Presence
from tutor.activities.together.table import SharedTable
from tutor.learner.names import Learner

_FEWEST_SEATS = 2


class Player(NamedTuple):
    """A learner, and the window that they are at."""

    learner: Learner
    presence: Presence


@dataclass(eq=False)
class Gathering:
    """A table that is waiting for players. Anyone may read it, but only the hall changes it.

    The hall does so under its lock.
    """

    word: str
    """What a friend can type to join."""
    wishes: Setup
    """The game and its rules. Its seats are not used."""
    computers: int = 0
    """How many computers are wanted. The game gets more if it needs them, and fewer if it fills."""
    joined: tuple[Player, ...] = ()
    table: SharedTable | None = None
    """None until the game has begun."""

    @property
    def players(self) -> list[Player]:
        """The players who have joined and are there now, as many as fit. The first is the host."""
        present = [player for player in self.joined if player.presence.is_here]
        return present[: self._most_seats]

    @property
    def host(self) -> Learner | None:
        return next((player.learner for player in self.players), None)

    @property
    def fewest_seats(self) -> int:
        return max(self.wishes.kind.sizes.start, _FEWEST_SEATS)

    @property
    def _most_seats(self) -> int:
        return self.wishes.kind.sizes[-1]

    @property
    def has_room(self) -> bool:
        return not self.table and len(self.players) < self._most_seats

    @property
    def setup(self) -> Setup:
        return self.setup_for([player.learner for player in self.players])

    def setup_for(self, learners: list[Learner]) -> Setup:
        """Set up the game for these learners, with computers in the spare seats."""
        wanted_size = len(learners) + self.computers
        size = min(max(wanted_size, self.fewest_seats), self._most_seats)
        seats = seated(learners, size - len(learners))
        first = None if self.wishes.first is None else self.wishes.first % size
        return replace(self.wishes, seats=seats, first=first, is_apart=True).tidied()

    def add(self, player: Player) -> None:
        """Add a player. A learner who has joined already is moved to this player's window."""
        others = [other for other in self.joined if other.learner.id != player.learner.id]
        if self.table:
            raise Illegal("That game has begun. You can open a table of your own.")
        is_new = len(others) == len(self.joined)
        if is_new and not self.has_room:
            raise Illegal("That table is full. You can open one of your own.")
        self.joined = (*others, player)

    def remove(self, presence: Presence) -> None:
        self.joined = tuple(player for player in self.joined if player.presence is not presence)

    def wake_all(self) -> None:
        for player in self.joined:
            player.presence.wake()
