"""Holding a dialog, as the screens and line mode both do."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tutor.menus.steps import Dialog, Page, Saved, Say, Work


class Conversation:
    """Sends a dialog each reply, and gathers what it says on the way to its next question."""

    def __init__(self, dialog: Dialog[None], hand_over: Callable[[Path], str]) -> None:
        """`hand_over` gives the user a saved file, and returns what to say of it."""
        self._dialog = dialog
        self._hand_over = hand_over
        self._help_page = "help/home"

    def reply(self, value: Any = None) -> tuple[list[str], Page | Work | None]:
        """An exception is raised in the dialog. The step is None once that is over."""
        dialog = self._dialog
        said = []
        try:
            step = dialog.throw(value) if isinstance(value, Exception) else dialog.send(value)
            while isinstance(step, Say | Saved):
                said.append(step.text if isinstance(step, Say) else self._hand_over(step.path))
                step = next(dialog)
        except StopIteration:
            return said, None
        if isinstance(step, Page):
            self._help_page = step.help_page = step.help_page or self._help_page
        return list(filter(None, said)), step

    def end(self) -> None:
        """Leave whatever is under way, which keeps its work."""
        self._dialog.close()
