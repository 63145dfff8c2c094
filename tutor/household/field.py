"""One thing that can be set, as a form shows it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from exercises.errors import Illegal


class Field(NamedTuple):
    """A row of a form. If its value is a frozenset, any number of its choices can be on."""

    label: str
    value: Any
    choices: Mapping[Any, str]
    """The values on offer, each in words."""
    set_to: Callable[[Any], Any]
    typed: range | None = None
    """The numbers that may be typed, as well as the choices."""
    is_for_grown_ups: bool = False
    """Whether only a grown-up may change this row, in a form that is open to a child."""

    @property
    def text(self) -> str:
        if isinstance(self.value, frozenset):
            return ", ".join(self.choices[value] for value in sorted(self.value)) or "none"
        return self.choices[self.value]

    def value_after_choosing(self, choice: Any) -> Any:
        """A choice becomes the value. In a set of values, it is turned on or off instead."""
        if isinstance(self.value, frozenset):
            return self.value ^ {choice}
        return choice

    def checked(self, number: int) -> int:
        """Return a typed number, or refuse it if it is out of range."""
        assert self.typed is not None
        if number not in self.typed:
            raise Illegal(f"That can be from {self.typed[0]} to {self.typed[-1]}.")
        return number
