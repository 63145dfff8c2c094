"""The number pad: it can give any right answer, and serves a mouse in a terminal too."""

import re
from random import Random

import pytest

from exercises.skills import SKILLS
from tests.helpers import evaluate
from tests.players import right_answer, take_a_step
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES, Seat, Setup
from tutor.activities.practice.practice import Practice
from tutor.household.settings import PAD


def play_on_the_pad(activity, rng):
    """Returns the answers given."""
    answers = []
    while (prompt := activity.prompt).ask is not Ask.OVER:
        if prompt.ask is not Ask.LINE:
            take_a_step(activity, rng)
            continue
        answer = right_answer(prompt, rng).replace(" by ", "").replace("√", "").replace("²", "")
        keys = "|".join(map(re.escape, (*"0123456789", *prompt.symbols)))
        assert re.fullmatch(f"({keys})+", answer), (prompt.line, answer)
        activity.answer(answer)
        answers.append(answer)
    return answers


@pytest.mark.parametrize("skill", [key for key, it in SKILLS.items() if not it.board])
def test_it_can_answer_every_skill(household, skill):
    practice = Practice(household, household.store.add_learner("Bo", 3), [skill], 25)
    play_on_the_pad(practice, Random(1))
    assert [it.correct for it in practice.responses] == [True] * 25


@pytest.mark.parametrize("key", ["13-up", "color-up", "color-up-advanced"])
def test_it_can_type_real_dice(household, ada, key):
    seats = (Seat(), *(Seat(strength="easy") for _ in range(GAMES[key].sizes[0] - 1)))
    table = lobby.start(household, Setup(GAMES[key], seats, own_dice=True))
    assert any(" " in it for it in play_on_the_pad(table, Random(1)))


async def test_a_mouse_can_use_it_in_a_terminal(screens, household, ada):
    household.store.set_setting(ada, PAD.key, True)
    async with screens() as user:
        await user.type("1")
        answer = str(evaluate(user.prompt.arithmetic.removesuffix(" = ?")))
        for key in ("9", "erase", *answer, "check"):
            await user.click(key)
        await user.comes_to_see("★ 1")
