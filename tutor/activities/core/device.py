"""What the learner has at hand, so that every instruction can be followed with it."""

from enum import StrEnum

from tutor.activities.core.prompt import Ask, Prompt


class Sign(StrEnum):
    """On a tablet's button, for a child who cannot read it."""

    MUSIC_NOTE = "♪"
    SUN = "☼"
    STAR = "★"

    @property
    def by_ear(self) -> str:
        return f"tap the {self.name.lower().replace('_', ' ')} at the bottom"


class Device(StrEnum):
    """Prompts name no key and no button. These do."""

    KEYS = "keys"
    TOUCH = "touch"
    LINES = "lines"

    def how_to(self, key: str, label: str) -> str:
        """How to use the button that says `label`."""
        return f"Tap “{label}”." if self is Device.TOUCH else f"Press {key} to {label}."

    def instruction(self, prompt: Prompt) -> str:
        """How to get past a prompt."""
        is_touch = self is Device.TOUCH
        if prompt.ask is Ask.MARKS and not prompt.quick_marks:
            return "Tap the number." if is_touch else "Type the number, then press Enter."
        if prompt.ask is Ask.MARKS and is_touch:
            return f"Tap each number. {'Or' if prompt.optional else 'Then'} tap “{prompt.enter}”."
        if prompt.ask is Ask.MARKS:
            return "Type each number, then Space. Press Enter when you are done."
        if prompt.ask is Ask.LINE and prompt.enter and is_touch:
            return f"Tap your answer, then “{prompt.enter}”."
        if prompt.ask is Ask.LINE and prompt.enter:
            return "Type your answer, then press Enter."
        if prompt.ask in (Ask.READ, Ask.READY):
            return self.how_to("Enter", prompt.enter) if is_touch else "Press Enter to go on."
        return ""

    # For a child who is listening, a button is told by its place or its sign, not by its words.

    def choose_by_ear(self, key: str, label: str, detail: str = "") -> str:
        what = ", ".join(filter(None, (label, " ".join(detail.split()).rstrip(".!"))))
        return f"For {what}, {'tap' if self is Device.TOUCH else 'press'} {key.capitalize()}."

    def go_on_by_ear(self, opening: str) -> str:
        how = "tap the big button at the bottom right" if self is Device.TOUCH else "press Enter"
        return f"{opening} {how}."

    def answer_by_ear(self, prompt: Prompt) -> str:
        give = "Tap" if self is Device.TOUCH else "Type"
        if prompt.ask is Ask.MARKS:
            then = (
                ""
                if self is Device.TOUCH
                else f", then {'Space' if prompt.quick_marks else 'Enter'}"
            )
            marking = f"{give} {'each' if prompt.quick_marks else 'the'} number{then}."
            if prompt.optional:
                return self.go_on_by_ear(f"{marking} Or, to {prompt.enter},")
            return (
                self.go_on_by_ear(f"{marking} When you are done,")
                if prompt.quick_marks
                else marking
            )
        if prompt.ask is Ask.LINE:
            return self.go_on_by_ear(f"{give} your answer. Then")
        if prompt.ask is Ask.CHOICE:
            return ""
        return self.go_on_by_ear("To roll," if prompt.unrolled else "To go on,")

    def browse_by_ear(self, *, points_first: bool) -> str:
        if self is Device.TOUCH and points_first:
            return "Tap one to hear about it. Tap it again to choose it."
        if self is Device.TOUCH:
            return "Tap the one that you want."
        return "Press the arrows to hear the others. Press Enter to choose."

    @property
    def hint_by_ear(self) -> str:
        return f"For a hint, {Sign.SUN.by_ear if self is Device.TOUCH else 'press H'}."

    @property
    def erase_by_ear(self) -> str:
        return "To erase, tap the button after the zero." if self is Device.TOUCH else ""

    @property
    def back_by_ear(self) -> str:
        how = "tap the button at the bottom left" if self is Device.TOUCH else "press Escape"
        return f"To go back, {how}."

    def again_by_ear(self, key: str) -> str:
        how = Sign.MUSIC_NOTE.by_ear if self is Device.TOUCH else f"press {key.upper()}"
        return f"To hear this again, {how}."
