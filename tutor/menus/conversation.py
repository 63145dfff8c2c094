"""Running a dialog, as the screens and line mode both do."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tutor.menus.steps import Dialog, Page, Saved, Say, SlowWork


class Conversation:
    """Sends a dialog each reply, and gathers what it says on the way to its next question."""

    def __init__(self, dialog: Dialog[None], hand_over: Callable[[Path], str]) -> None:
        """`hand_over` gives the user a saved file, and returns what to say of it."""
        self._dialog = dialog
        self._hand_over = hand_over
        self._help_page = "help/home"

    def reply(self, value: Any = None) -> tuple[list[str], Page | SlowWork | None]:
        """Send a reply, or raise it in the dialog if it is an exception.

        Returns the sentences to say and the next step, which is None once the dialog is over.
        """
        dialog = self._dialog
        sentences = []
        try:
            step = dialog.throw(value) if isinstance(value, Exception) else dialog.send(value)
            while isinstance(step, Say | Saved):
                if isinstance(step, Say):
                    sentences.append(step.text)
                else:
                    sentences.append(self._hand_over(step.path))
                step = next(dialog)
        except StopIteration:
            return sentences, None
        if isinstance(step, Page):
            step.help_page = step.help_page or self._help_page
            self._help_page = step.help_page
        return [sentence for sentence in sentences if sentence], step

    def end(self) -> None:
        """Close the dialog. Whatever is under way is left, and keeps its work."""
        self._dialog.close()
