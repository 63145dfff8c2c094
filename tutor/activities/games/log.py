"""Every action of a game so far, as it is saved."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from exercises import actions
from exercises.actions import Action
from tutor.activities.games.position import AnyGame
from tutor.learner.work import Work

Entry = Mapping[str, Any]
"""An action's data, with some details of how it was made.

A roll of real dice has `typed`, and a person's answer has the id of its `attempt`. If that answer
was a roll or a total, it also has its `work`, and the seat that it was `by`.
"""


@dataclass(frozen=True)
class Move(Generic[AnyGame]):
    """An action, with the positions on either side of it."""

    before: AnyGame
    action: Action
    after: AnyGame
    entry: Entry

    @property
    def is_by_a_stand_in(self) -> bool:
        """Whether a computer made it, in the seat of a child who had dropped out."""
        return bool(self.entry.get("stand_in"))

    def is_made_by(self, seat: int) -> bool:
        """Whether this seat's own player made the move, and not a robot standing in."""
        return self.before.seat == seat and not self.is_by_a_stand_in


def work_in(entry: Entry, seat: int) -> Work | None:
    """Return the work that this seat did for an entry. None if it did none, or that is spoiled."""
    return Work.read(entry.get("work")) if entry.get("by") == seat else None


class ActionLog:
    """A game's actions in order. Replaying them gives its position."""

    def __init__(self, entries: Iterable[Entry] = (), seen_rolls: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)
        self.seen_rolls = tuple(seen_rolls)
        """The rolls that were played and then taken back."""

    def __iter__(self) -> Iterator[Action]:
        return map(actions.from_data, self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def add(self, action: Action, **details: object) -> None:
        self.entries.append(actions.as_data(action) | details)

    def moves(self, opening: AnyGame) -> Iterator[Move[AnyGame]]:
        """Replay the log from the opening position, one move at a time."""
        game = opening
        for action, entry in zip(self, self.entries, strict=True):
            move = Move(game, action, game.after(action), entry)
            game = move.after
            yield move

    def work_of(self, seat: int) -> Work:
        """Sum the work that this seat has done in the game so far."""
        parts = (work_in(entry, seat) for entry in self.entries)
        return Work.summed(filter(None, parts))

    @property
    def from_typed_roll(self) -> list[Entry]:
        """The latest roll that a person typed, and all that followed it."""
        typed = [place for place, entry in enumerate(self.entries) if entry.get("typed")]
        return self.entries[typed[-1] :] if typed else []

    @property
    def is_replay(self) -> bool:
        """Whether the latest typed roll was played and undone before, so its answers are known."""
        seen = list(map(actions.from_data, self.seen_rolls))
        entries = self.from_typed_roll
        return bool(entries) and actions.from_data(entries[0]) in seen

    def take_back(self) -> list[str]:
        """Drop the latest typed roll and all that followed. Return the ids of their attempts."""
        undone = self.from_typed_roll
        roll, *since = undone
        del self.entries[-len(undone) :]
        if any("attempt" in entry for entry in since):
            self.seen_rolls += (roll,)
        return [entry["attempt"] for entry in since if entry.get("attempt")]
