"""What a game's prompt becomes for a player whom it does not ask."""

from dataclasses import replace

from exercises.thirteen_up.review import Standing
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Choice, Prompt
from tutor.activities.together.table import QUESTIONS, Scene

STAND_IN = "r"
SIT_AGAIN = Choice("b", "take my seat back")


def watching(scene: Scene) -> Prompt:
    """The whole table, with nothing to tap and none of the help that another child is given."""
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
        cells = {number: how for number, how in prompt.cells.items() if how is not Standing.FALSE}
        return replace(shown, text=f"{name} is thinking…", cells=cells)
    is_for_all = prompt.tone is Tone.PLAIN and not (prompt.steps or prompt.unrolled)
    text = prompt.text if is_for_all else f"It is {name}'s turn."
    return replace(shown, text=text, enter=f"waiting for {name}")


def helping(scene: Scene) -> Prompt:
    """Anyone can point out a number, but it is for the roller to ask for a hint, or to go on."""
    name = scene.names[scene.asked[0]]
    tip = f"Tap a number that {name} missed."
    return replace(scene.prompt, tip=tip, enter="", can_hint=False, can_skip=False)


def with_one_missing(prompt: Prompt, name: str) -> Prompt:
    offer = Choice(STAND_IN, "let a robot play")
    return replace(
        prompt,
        text=f"{name} is not answering. You can wait, or let a robot play.",
        choices=(offer,),
    )


def out_of_the_seat(scene: Scene, why: str) -> Prompt:
    return replace(watching(scene), text=why, enter="", choices=(SIT_AGAIN,))
