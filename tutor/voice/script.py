"""Which of an activity's words are read aloud, so that a child who cannot read can follow."""

from collections.abc import Iterator, Sequence

from exercises.dice import named
from exercises.phrases import listed
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Prompt


class Script:
    """Says what is new. A standing instruction, such as "Add the black dice", is given once."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self.everything: list[str] = []
        """All that there is to say now, for a child who wants to hear it again."""
        self._instructed: set[str] = set()
        self._rolls = activity.rolls

    def news(self, notes: Sequence[Note], closing: Sequence[str] = ()) -> list[str]:
        """Nothing in a drill or against a clock, since speaking would stop that clock."""
        activity, prompt = self._activity, self._activity.prompt
        before = self.everything if self._rolls == activity.rolls else []
        self._rolls = activity.rolls
        if activity.again or activity.countdown:
            self.everything = []
        else:
            parts = closing or [*(it.text for it in notes), *_parts(prompt)]
            self.everything = list(filter(None, parts))
        new = [it for it in self.everything if it not in before and it not in self._instructed]
        self._instructed.update(_instructions(prompt))
        return new


def _parts(prompt: Prompt) -> Iterator[str]:
    if prompt.ask is Ask.CHEER and prompt.arithmetic:
        yield prompt.arithmetic
        return
    yield from (prompt.text, prompt.arithmetic or _dice(prompt), *prompt.steps)
    if missed := [it for it, standing in prompt.cells.items() if standing is Standing.MISSED]:
        yield f"These dice make {listed(sorted(missed))}"
    yield from (f"Press {it.key} for: {it.label}" for it in prompt.choices)
    yield _tip(prompt)


def _tip(prompt: Prompt) -> str:
    return prompt.tip or "Press Enter to go on." * (prompt.ask is Ask.READ)


def _instructions(prompt: Prompt) -> list[str]:
    """Help after a miss is never one, and nor is anything with a number in it."""
    texts = (_tip(prompt), prompt.text * bool(prompt.arithmetic))
    return [it for it in texts if prompt.tone is not Tone.HINT and not any(map(str.isdigit, it))]


def _dice(prompt: Prompt) -> str:
    """Those that lie face up."""
    if prompt.unrolled:
        return ""
    shown = named([die for at, die in enumerate(prompt.dice) if at != prompt.hidden])
    if prompt.hidden is None:
        return shown
    return f"They make {listed(sorted(prompt.cells))}. You can see {shown}"
