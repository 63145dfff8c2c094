"""What a game's prompt becomes for a player whom it does not ask."""

from collections.abc import Mapping
from dataclasses import replace

from exercises.thirteen_up.review import Standing
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Choice, Prompt
from tutor.activities.together.table import QUESTIONS, Scene

STAND_IN = "r"
"""The key of the choice that lets a robot play for somebody who is missing."""
SIT_AGAIN = Choice("b", "take my seat back")


def watching(scene: Scene) -> Prompt:
    """Show the whole table, with nothing to tap, and without the help or slips of another child."""
    prompt = scene.prompt
    shown = Prompt(
        ask=Ask.WAIT,
        dice=prompt.dice,
        unrolled=prompt.unrolled,
        operator=prompt.operator,
        arithmetic=prompt.arithmetic,
        first=prompt.first,
        top=prompt.top,
        cells=prompt.cells,
        ways=prompt.ways,
    )
    if len(scene.asked) != 1:
        return replace(shown, text="" if prompt.ask in QUESTIONS else prompt.text)
    name = scene.names[scene.asked[0]]
    if prompt.ask in QUESTIONS:
        return replace(shown, text=f"{name} is thinking…", cells=_without_false_marks(prompt.cells))
    is_for_all = prompt.tone is Tone.PLAIN and not (prompt.steps or prompt.unrolled)
    text = prompt.text if is_for_all else f"It is {name}'s turn."
    return replace(shown, text=text, enter=f"waiting for {name}")


def _without_false_marks(cells: Mapping[int, Standing]) -> dict[int, Standing]:
    return {
        number: standing for number, standing in cells.items() if standing is not Standing.FALSE
    }


def helping(scene: Scene) -> Prompt:
    """Let a player point out a missed number. Only the roller may ask for a hint, or go on."""
    name = scene.names[scene.asked[0]]
    tip = f"Tap a number that {name} missed."
    return replace(scene.prompt, tip=tip, enter="", can_hint=False, can_skip=False)


def with_one_missing(prompt: Prompt, name: str) -> Prompt:
    """Say that the player who is being waited for has dropped out, and offer a robot."""
    offer = Choice(STAND_IN, "let a robot play")
    return replace(
        prompt,
        text=f"{name} is not answering. You can wait, or let a robot play.",
        choices=(offer,),
    )


def out_of_the_seat(scene: Scene, why: str) -> Prompt:
    """Show the table to a player who does not have their seat, and offer it back."""
    return replace(watching(scene), text=why, enter="", choices=(SIT_AGAIN,))
