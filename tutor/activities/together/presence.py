"""What other windows may know of one window."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Presence:
    """Any thread may read it, and wake it."""

    wake: Callable[[], object] = lambda: None
    """Has the window look again soon. It never waits."""
    is_connected: bool = True
    is_looking: bool = True
    tapped_at: float = 0.0
    """By the server's clock."""

    @property
    def is_here(self) -> bool:
        return self.is_connected and self.is_looking
