"""The numbers in a prompt's arithmetic, for when it is not a plain equation."""

from tutor.activities.core.prompt import Prompt


def operands_of(prompt: Prompt) -> list[str]:
    """The whole numbers that stand by themselves before any "=", in their order."""
    asked, _, _ = prompt.arithmetic.partition("=")
    return [word for word in asked.split() if word.isdecimal()]
