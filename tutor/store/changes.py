"""One write, as plain data, so that it can wait in memory or in a file."""

from typing import NamedTuple

from tutor.store.rows import Row


class Change(NamedTuple):
    """An action from `actions.py`, the table that it acts on, and its values."""

    action: str
    table: str
    row: Row

    @property
    def is_progress(self) -> bool:
        """False for what the next run can make again: a cache, or an upgrade."""
        return self.table not in ("snapshot", "revision")


TOUCH = Change("touch", "revision", {})
"""Changes no progress. Like any write, it upgrades the file and raises its revision."""
