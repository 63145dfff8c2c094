"""Every action of a game so far, as it is saved."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from exercises import actions
from exercises.actions import Action
from tutor.activities.games.position import AnyGame
from tutor.learner.work import Work

Entry = Mapping[str, Any]
"""An action's data. A roll of real dice also has `typed`, and a person's answer has `attempt`.

Their own roll or total has `work` too, with the seat that it was `by`.
"""


@dataclass(frozen=True)
class Move(Generic[AnyGame]):
    """An action, with the positions on either side of it."""

    before: AnyGame
    action: Action
    after: AnyGame
    entry: Entry

    @property
    def is_a_stand_ins(self) -> bool:
        """Whether a computer made it, in the seat of a child who had dropped out."""
        return bool(self.entry.get("stand_in"))

    def is_made_by(self, seat: int) -> bool:
        return self.before.seat == seat and not self.is_a_stand_ins


def work_in(entry: Entry, seat: int) -> Work | None:
    """None unless the entry is this seat's own roll or total, and its work can be read."""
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

    def add(self, action: Action, **beside: object) -> None:
        self.entries.append(actions.as_data(action) | beside)

    def moves(self, opening: AnyGame) -> Iterator[Move[AnyGame]]:
        game = opening
        for action, entry in zip(self, self.entries, strict=True):
            move = Move(game, action, game.after(action), entry)
            game = move.after
            yield move

    def work_of(self, seat: int) -> Work:
        return Work.summed(filter(None, (work_in(entry, seat) for entry in self.entries)))

    @property
    def from_typed_roll(self) -> list[Entry]:
        """The latest roll that a person typed, and all that followed it."""
        typed = [place for place, entry in enumerate(self.entries) if entry.get("typed")]
        return self.entries[typed[-1] :] if typed else []

    @property
    def is_replay(self) -> bool:
        """Whether the answers to the latest roll have been seen before."""
        seen = list(map(actions.from_data, self.seen_rolls))
        return any(actions.from_data(roll) in seen for roll in self.from_typed_roll[:1])

    def take_back(self) -> list[str]:
        """Drop the typed roll and all that followed. Returns the stored attempts made with it."""
        roll, *since = undone = self.from_typed_roll
        del self.entries[-len(undone) :]
        if any("attempt" in entry for entry in since):
            self.seen_rolls += (roll,)
        return [entry["attempt"] for entry in since if entry.get("attempt")]
