"""What other windows may know of one window."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Presence:
    """Whether a window's player is there. Any thread may read this, and call `wake`."""

    wake: Callable[[], object] = lambda: None
    """Asks the window to refresh soon. It never blocks."""
    is_connected: bool = True
    is_looking: bool = True
    tapped_at: float = 0.0
    """When the player last tapped, by the server's clock."""

    @property
    def is_here(self) -> bool:
        return self.is_connected and self.is_looking
