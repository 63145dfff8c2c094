"""One thing that can be set: stepped through its values, or typed as a number."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from exercises.errors import Illegal


class Field(NamedTuple):
    """A row of a form: its value now, and how to change it."""

    label: str
    value: Any
    values: Sequence[Any]
    set_to: Callable[[Any], Any]
    text: str
    typed: range | None = None
    """The numbers that may be typed, beside the values on offer."""
    is_for_grown_ups: bool = False
    """In a form that a child may otherwise change."""

    def stepped(self, step: int) -> Any:
        values = sorted({*self.values, self.value}) if self.typed else list(self.values)
        return self.set_to(values[(values.index(self.value) + step) % len(values)])

    def checked(self, number: int) -> int:
        assert self.typed is not None
        if number not in self.typed:
            raise Illegal(f"That can be from {self.typed[0]} to {self.typed[-1]}.")
        return number
