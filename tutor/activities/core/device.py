"""What the learner has at hand, so that every instruction can be followed with it."""

from enum import StrEnum

from tutor.activities.core.prompt import Ask, Prompt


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
            return f"Tap each number. Then tap “{prompt.enter}”."
        if prompt.ask is Ask.MARKS:
            return "Type each number, then Space. Press Enter when you are done."
        if prompt.ask is Ask.LINE and prompt.enter and is_touch:
            return f"Tap your answer, then “{prompt.enter}”."
        if prompt.ask is Ask.LINE and prompt.enter:
            return "Type your answer, then press Enter."
        if prompt.ask in (Ask.READ, Ask.READY):
            return self.how_to("Enter", prompt.enter) if is_touch else "Press Enter to go on."
        return ""
