"""A game's review, against figures that are counted here by brute force."""

import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from exercises.dice import Color, values
from tests.helpers import brute_force, evaluate
from tests.players import play_to_the_end, right_answer, take_a_step
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.review.review import Review, steps_of

BASIC = range(2, 10)
ADVANCED = range(6, 14)


def played_carelessly(household, key, seed, learner=None):
    """Returns the game, the numbers left out of each turn, and each chance to reroll."""
    rng = Random(seed)
    players = seated([learner or household.store.guest], max(GAMES[key].sizes.start - 1, 1))
    session = lobby.start(household, Setup(GAMES[key], players))
    left_out = {}
    chances = []
    while (prompt := session.prompt).ask is not Ask.OVER:
        if not (prompt.ask is Ask.MARKS and session.task):
            take_a_step(session, rng)
            continue
        question = session.task.question
        if prompt.choices:
            choice = rng.choice([None, *prompt.choices])
            chances.append((session.game.round, question, choice and choice.dice[0]))
            session.answer(choice.key if choice else "keep")
            continue
        made = made_by(question.dice, question)
        marked = [number for number in made if rng.random() < 0.7]
        left_out[session.game.round] = sorted(set(made) - set(marked))
        session.answer(" ".join(map(str, marked)) or "none")
    return session, left_out, chances


def made_by(dice, question):
    made = brute_force(values(dice, Color.BLACK), values(dice, Color.RED), question.top)
    return [number for number in made if number not in question.crossed]


def worths_of(question, worth):
    """Of keeping the dice, under None, and of rolling each one that matches another."""
    dice = question.dice
    worths = {None: Fraction(worth(made_by(dice, question)))}
    for place, die in enumerate(dice):
        if sum(other.value == die.value for other in dice) > 1:
            faces = ADVANCED if die.advanced else BASIC
            rolls = [(*dice[:place], type(die)(die.kind, it), *dice[place + 1 :]) for it in faces]
            worths[place] = Fraction(sum(worth(made_by(roll, question)) for roll in rolls), 8)
    return worths


def figures_in(step):
    return [float(re.search(r": (?:about )?([\d.]+)", line)[1]) for line in step.steps]


@pytest.mark.parametrize("key", ["13-up", "13-up-steal", "21-up", "35-up"])
@pytest.mark.parametrize("seed", range(8))
def test_a_review_of_13_up_agrees_with_brute_force(open_household, key, seed):
    session, left_out, chances = played_carelessly(open_household(seed), key, seed)
    steps = list(steps_of(session))
    shown = {turn: [] for turn in left_out}
    for step in steps:
        if found := re.match(r"Turn (\d): Guest missed (.*)\.$", step.text):
            numbers = list(map(int, re.findall(r"\d+", found[2])))
            ways = [line.text.partition(" =")[0].split("red ")[-1] for line in step.ways[0].lines]
            assert [evaluate(way.removeprefix("black ")) for way in ways] == numbers
            shown[int(found[1])] += numbers
    assert shown == left_out

    worth = sum if session.game.rules.by_sum else len
    weighed = [(turn, worths_of(question, worth), chose) for turn, question, chose in chances]
    bests = [max(worths.values()) for _, worths, _ in weighed]
    losses = [best - worths[chose] for best, (_, worths, chose) in zip(bests, weighed, strict=True)]
    losses = [loss if loss > best / 100 else 0 for best, loss in zip(bests, losses, strict=True)]
    choices = [step for step in steps if "It is better to" in step.text]
    assert len(choices) == any(losses)
    for step in choices:
        turn, worths, _ = weighed[losses.index(max(losses))]
        assert step.text.startswith(f"Turn {turn}:")
        assert set(figures_in(step)) == {round(float(worth), 1) for worth in worths.values()}

    end = session.game
    lost = {number for numbers in left_out.values() for number in numbers} - end.boards[0]
    margin = end.score(1) - end.score(0)
    assert ("would have won" in steps[-1].text) == (0 < margin < sum(lost))


def color_up_odds():
    blacks = [sum(faces) for faces in product(BASIC, BASIC, ADVANCED, ADVANCED)]
    greens = [first * second for first, second in product(BASIC, BASIC)]
    leads = [black - green for black, green in product(blacks, greens)]

    def share(holds):
        return sum(map(holds, leads)) / len(leads)

    wins = [100 * share(lambda lead: lead > 0), 100 * share(lambda lead: lead < 0)]
    pays = [(1, 50), (4, 25), (8, 25)]
    return wins, [points * share(lambda it, most=most: abs(it) <= most) for most, points in pays]


def test_a_review_of_color_up_agrees_with_brute_force(household, ada):
    wins, calls = color_up_odds()
    for key, choice, worths in (("color-up", "green", wins), ("bingo-bango-bongo", "bingo", calls)):
        session = lobby.start(household, lobby.usual_setup(GAMES[key], [ada]))
        missed = []
        while (prompt := session.prompt).ask is not Ask.OVER:
            if choice in [each.value for each in prompt.choices] and not session.task:
                session.answer(choice)
            elif prompt.ask is Ask.LINE and "×" in prompt.arithmetic and not missed:
                missed.append(f"{prompt.arithmetic.removesuffix('?')}{right_answer(prompt, None)}")
                session.answer("1")
            else:
                take_a_step(session, Random(1))
        total, decision = steps_of(session)
        assert [total.arithmetic] == missed
        assert figures_in(decision) == pytest.approx(worths, abs=0.5 if worths is wins else 0.051)


@pytest.mark.parametrize("key", GAMES)
def test_any_game_can_be_stepped_through_both_ways(household, ada, key):
    session = lobby.start(household, lobby.usual_setup(GAMES[key], [ada], fewest=2))
    play_to_the_end(session, Random(1), carelessness=1.0)
    review = Review(session)
    first = review.prompt
    review.go_on()
    review.answer("b")
    assert review.prompt == first
    answers = len(household.store.answers.log(ada))
    play_to_the_end(review, Random(1))
    assert len(household.store.answers.log(ada)) == answers
