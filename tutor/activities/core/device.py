"""What the learner has at hand, so that every instruction can be followed with it."""

import re
from enum import StrEnum

from exercises.phrases import listed
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.taps import needs_a_pad


class Sign(StrEnum):
    """The picture on a browser's button, for a child who cannot read it."""

    MUSIC_NOTE = "music note"
    LIGHT_BULB = "light bulb"
    STAR = "star"
    FLAG = "flag"

    @property
    def by_ear(self) -> str:
        place = {Sign.MUSIC_NOTE: " at the top", Sign.STAR: " at the bottom"}.get(self, "")
        return f"tap the {self}{place}"


class Device(StrEnum):
    """Prompts name no key and no button. These do."""

    KEYS = "keys"
    TOUCH = "touch"
    LINES = "lines"

    def worded(self, text: str) -> str:
        """Where answers are given on a pad, they are tapped and not typed."""
        if self is not Device.TOUCH:
            return text
        return re.sub(r"\b([Tt])ype\b", r"\1ap", text)

    def instruction(self, prompt: Prompt) -> str:
        """How to get past a prompt."""
        if self is Device.TOUCH:
            return _by_touch(prompt)
        if prompt.ask is Ask.MARKS and not prompt.quick_marks:
            return "Type the number, then press Enter."
        if prompt.ask is Ask.MARKS:
            return "Type each number, then Space. Press Enter when you are done."
        if prompt.ask is Ask.LINE and prompt.enter:
            return "Type your answer, then press Enter."
        if prompt.ask in (Ask.READ, Ask.READY):
            return "Press Enter to go on."
        return ""

    # For a child who is listening, a button is told by its place or its sign, not by its words.

    def choose_by_ear(self, key: str, label: str, detail: str = "") -> str:
        what = ", ".join(filter(None, (label, " ".join(detail.split()).rstrip(".!"))))
        return f"For {what}, {'tap' if self is Device.TOUCH else 'press'} {key.capitalize()}."

    def go_on_by_ear(self, opening: str, where: str = "at the bottom") -> str:
        how = f"tap the blue button {where}" if self is Device.TOUCH else "press Enter"
        return f"{opening} {how}."

    def answer_by_ear(self, prompt: Prompt) -> str:
        if prompt.ask is Ask.MARKS:
            return self._marking_by_ear(prompt)
        if prompt.faces and self is Device.TOUCH:
            return "Tap the number on each die, one die at a time."
        if prompt.ask is Ask.LINE and self is Device.TOUCH and not needs_a_pad(prompt):
            return "Tap the number."
        if prompt.ask is Ask.LINE:
            return self.go_on_by_ear(self.worded("Type your answer. Then"))
        if prompt.ask in (Ask.CHOICE, Ask.WAIT):
            return ""
        return self.go_on_by_ear("To roll," if prompt.unrolled else "To go on,")

    def _marking_by_ear(self, prompt: Prompt) -> str:
        which = "each" if prompt.quick_marks else "the"
        marking = f"Type {which} number, then {'Space' if prompt.quick_marks else 'Enter'}."
        if self is Device.TOUCH:
            marking = f"Tap {which} number."
        if not prompt.enter:
            return marking
        if prompt.optional:
            return self.go_on_by_ear(f"{marking} Or, to {prompt.enter},")
        if prompt.quick_marks:
            return self.go_on_by_ear(f"{marking} When you are done,")
        return marking

    def symbols_by_ear(self, prompt: Prompt) -> str:
        if self is not Device.TOUCH or prompt.faces or not prompt.symbols:
            return ""
        return f"Above the numbers, from the left, you can tap {listed(prompt.symbols, 'or')}."

    def browse_by_ear(self, *, points_first: bool) -> str:
        if self is Device.TOUCH and points_first:
            return self.go_on_by_ear("Tap any picture to hear about it. To choose it,")
        if self is Device.TOUCH:
            return "Tap the one that you want."
        return "Press the arrows to hear the others. Press Enter to choose."

    @property
    def hint_by_ear(self) -> str:
        return f"For a hint, {Sign.LIGHT_BULB.by_ear if self is Device.TOUCH else 'press H'}."

    @property
    def erase_by_ear(self) -> str:
        return "To erase, tap the button before the zero." if self is Device.TOUCH else ""

    @property
    def back_by_ear(self) -> str:
        how = "tap the arrow at the top left" if self is Device.TOUCH else "press Escape"
        return f"To go back, {how}."

    def again_by_ear(self, key: str = "") -> str:
        how = Sign.MUSIC_NOTE.by_ear if self is Device.TOUCH else f"press {key.upper()}"
        return f"To hear this again, {how}."


def _by_touch(prompt: Prompt) -> str:
    """A pad or a single button needs no explaining, but a board does."""
    if needs_a_pad(prompt) or prompt.ask not in (Ask.LINE, Ask.MARKS):
        return ""
    if prompt.ask is Ask.LINE or not prompt.quick_marks:
        return "Tap the number."
    then = "Or" if prompt.optional else "Then"
    return f"Tap each number. {then} tap “{prompt.enter.capitalize()}”."
