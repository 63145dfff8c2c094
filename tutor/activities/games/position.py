"""What a session needs of any game's position."""

from typing import Protocol, Self, TypeVar

from exercises.actions import Action


class Position(Protocol):
    """The frozen state of a game. `seat` is who acts now, and `first` is who started."""

    @property
    def players(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    @property
    def first(self) -> int: ...
    def score(self, seat: int) -> int: ...
    def after(self, action: Action) -> Self: ...


AnyGame = TypeVar("AnyGame", bound=Position)
