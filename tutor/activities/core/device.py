"""What the learner has at hand, so that every instruction can be followed with it."""

import re
from enum import StrEnum

from exercises.phrases import listed
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.taps import needs_a_pad

_BRACKET_NAMES = {"(": "open bracket", ")": "close bracket"}
"""A voice takes brackets around a word for a pause, so in a list they have to be named."""


class ButtonSign(StrEnum):
    """The picture on a browser's button, for a child who cannot read it."""

    MUSIC_NOTE = "music note"
    LIGHT_BULB = "light bulb"
    STAR = "star"
    FLAG = "flag"

    @property
    def by_ear(self) -> str:
        """How to tell a listener to press the button that has this sign."""
        places = {ButtonSign.MUSIC_NOTE: " at the top", ButtonSign.STAR: " at the bottom"}
        return f"tap the {self}{places.get(self, '')}"


class Device(StrEnum):
    """How the learner gives input. Prompts name no key or button, so these methods do that."""

    KEYS = "keys"
    TOUCH = "touch"
    LINES = "lines"

    def worded(self, text: str) -> str:
        """Change "type" to "tap" on a touch screen, where answers are given on a pad."""
        if self is not Device.TOUCH:
            return text
        return re.sub(r"\b([Tt])ype\b", r"\1ap", text)

    def instruction(self, prompt: Prompt) -> str:
        """Say how to get past a prompt. Empty if that needs no explaining."""
        if self is Device.TOUCH:
            return _touch_instruction(prompt)
        if prompt.ask is Ask.MARKS and not prompt.quick_marks:
            return "Type the number, then press Enter."
        if prompt.ask is Ask.MARKS:
            return "Type each number, then Space. Press Enter when you are done."
        if prompt.ask is Ask.LINE and prompt.enter:
            return "Type your answer, then press Enter."
        if prompt.ask in (Ask.READ, Ask.READY):
            return "Press Enter to go on."
        return ""

    # The methods that end in `by_ear` word an instruction for a child who is listening. That child
    # may not read, so they name a button by its place or its sign, and not by its label.

    def choose_by_ear(self, key: str, label: str, detail: str = "") -> str:
        spoken_detail = " ".join(detail.split()).rstrip(".!")
        option = ", ".join(filter(None, (label, spoken_detail)))
        verb = "tap" if self is Device.TOUCH else "press"
        return f"For {option}, {verb} {key.capitalize()}."

    def go_on_by_ear(self, opening: str, where: str = "at the bottom") -> str:
        """Finish the sentence that `opening` begins, with how to go on."""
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
        opening = "To roll," if prompt.unrolled else "To go on,"
        return self.go_on_by_ear(opening)

    def _marking_by_ear(self, prompt: Prompt) -> str:
        if self is Device.TOUCH:
            marking = "Tap each number." if prompt.quick_marks else "Tap the number."
        elif prompt.quick_marks:
            marking = "Type each number, then Space."
        else:
            marking = "Type the number, then Enter."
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
        names = [_BRACKET_NAMES.get(symbol, symbol) for symbol in prompt.symbols]
        return f"Above the numbers, from the left, you can tap {listed(names, 'or')}."

    def browse_by_ear(self, *, points_first: bool) -> str:
        """Say how to pick from a list. With `points_first`, a tap only points at an item."""
        if self is Device.TOUCH and points_first:
            return self.go_on_by_ear("Tap any picture to hear about it. To choose it,")
        if self is Device.TOUCH:
            return "Tap the one that you want."
        return "Press the arrows to hear the others. Press Enter to choose."

    @property
    def hint_by_ear(self) -> str:
        how = ButtonSign.LIGHT_BULB.by_ear if self is Device.TOUCH else "press H"
        return f"For a hint, {how}."

    @property
    def erase_by_ear(self) -> str:
        return "To erase, tap the button before the zero." if self is Device.TOUCH else ""

    @property
    def back_by_ear(self) -> str:
        how = "tap the arrow at the top left" if self is Device.TOUCH else "press Escape"
        return f"To go back, {how}."

    def again_by_ear(self, key: str = "") -> str:
        how = ButtonSign.MUSIC_NOTE.by_ear if self is Device.TOUCH else f"press {key.upper()}"
        return f"To hear this again, {how}."


def _touch_instruction(prompt: Prompt) -> str:
    """Say how to answer on a board. A pad or a single button needs no explaining."""
    if needs_a_pad(prompt) or prompt.ask not in (Ask.LINE, Ask.MARKS):
        return ""
    if prompt.ask is Ask.LINE or not prompt.quick_marks:
        return "Tap the number."
    then = "Or" if prompt.optional else "Then"
    return f"Tap each number. {then} tap “{prompt.enter.capitalize()}”."
