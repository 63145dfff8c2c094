"""A stand-in for a person at any activity, who sees only the prompt."""

import re

from exercises.dice import STANDARD_DICE, Color, values
from tests.helpers import answer_to, brute_force, evaluate
from tutor.activities.core.prompt import Ask

TYPED = (Ask.LINE, Ask.MARKS, Ask.CHOICE)


def right_answer(prompt, rng):
    if prompt.in_lesson and "bigger" in prompt.text:
        return "31"
    if prompt.in_lesson and not prompt.arithmetic:
        return str(prompt.dice[prompt.lit[0]].value)
    if prompt.ask is Ask.CHOICE and ("Who wins" in prompt.line or "Choose " in prompt.text):
        winner = prompt.text.partition("Choose ")[2].strip(".")
        winner = winner or answer_to(prompt.line.splitlines()[-1])
        return next(choice.key for choice in prompt.choices if choice.value == winner)
    if prompt.ask is Ask.CHOICE:
        return rng.choice(prompt.choices).key
    if prompt.text.startswith(("It is ", "Here is one way")):
        return prompt.text.partition("Type ")[2]
    if prompt.ask is Ask.LINE and re.search(
        r"bigger (of|one)|Make \d+\.$|be made|hidden die s|You need",
        "" if prompt.in_lesson else prompt.line,
    ):
        return answer_to(prompt.line.splitlines()[-1])
    if prompt.ask is Ask.LINE and "?" in prompt.arithmetic:
        return str(evaluate(prompt.arithmetic.removesuffix(" = ?")))
    if prompt.ask is Ask.LINE:
        return (
            answer_to(prompt.line.splitlines()[-1]) if prompt.arithmetic else real_roll(prompt, rng)
        )
    still_open = [
        number for number in range(prompt.first, prompt.top + 1) if number not in prompt.cells
    ]
    if not prompt.dice:
        return str(max(still_open))
    made = brute_force(values(prompt.dice, Color.BLACK), values(prompt.dice, Color.RED), prompt.top)
    numbers = [str(number) for number in made if number in still_open]
    return " ".join(numbers[:1] if "Steal one" in prompt.text else numbers) or "none"


def real_roll(prompt, rng):
    if prompt.operator:
        return rng.choice("+-x")
    dice = [prompt.dice[place] for place in prompt.lit] or prompt.dice
    rolled = STANDARD_DICE.roll([die.kind for die in dice] or ["black-basic"], rng)
    return " ".join(die.face for die in rolled)


def take_a_step(activity, rng, carelessness=0.0):
    prompt = activity.prompt
    if prompt.ask not in TYPED:
        activity.go_on()
    elif prompt.ask is Ask.MARKS and prompt.choices and rng.random() < 0.5:
        activity.answer(rng.choice(prompt.choices).key)
    elif rng.random() < carelessness and (prompt.can_skip or prompt.optional):
        activity.skip()
    else:
        activity.answer(right_answer(prompt, rng))


def play_to_the_end(activity, rng, carelessness=0.0):
    """Returns all that was said."""
    said = []
    for _ in range(5000):
        said += [note.text for note in activity.take_notes()]
        if activity.prompt.ask is Ask.OVER:
            return said
        take_a_step(activity, rng, carelessness)
    raise AssertionError("it never ended")
