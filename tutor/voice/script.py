"""Which of an activity's words are read aloud."""

from collections.abc import Sequence

from exercises.dice import named
from tutor.activities.core.activity import Activity
from tutor.activities.core.note import Note
from tutor.activities.core.prompt import Ask, Prompt


def sentences(activity: Activity, notes: Sequence[Note]) -> list[str]:
    """Nothing in a drill or against a clock, since speaking would stop that clock."""
    if activity.again or activity.countdown:
        return []
    prompt = activity.prompt
    choices = [it.label for it in prompt.choices] if prompt.ask is Ask.CHOICE else []
    asked = prompt.arithmetic or _dice(prompt)
    parts = (*(it.text for it in notes), prompt.text, asked, *prompt.steps, *choices)
    return [it if it.endswith((".", "!", "?", ":")) else f"{it}." for it in parts if it]


def _dice(prompt: Prompt) -> str:
    """Those that lie face up, while they are being asked about."""
    if prompt.unrolled or prompt.ask not in (Ask.LINE, Ask.MARKS):
        return ""
    return named([die for at, die in enumerate(prompt.dice) if at != prompt.hidden])
