"""What verdicts cost in each activity: the log, the box, the rating, and what is named."""

import re
from contextlib import suppress
from datetime import timedelta
from itertools import product
from random import Random

import pytest

from exercises.challenges import Challenge, sprint_mode
from exercises.errors import Refused
from exercises.habits import HABITS
from exercises.mistakes import total_mistake, total_slips
from exercises.puzzles.target import Target
from exercises.repairs import repair_lesson
from exercises.skills import SKILLS
from tests.helpers import PlainBox, Typist, attempt, evaluate, report, roll, taught
from tests.players import take_a_step
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.puzzles import DailyPuzzle
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.activities.tasks.total import TotalTask
from tutor.learner.model.mastery import Mastery

PUZZLE = Target.at(4, Random(1))
ALREADY_PLAYED = Target.at(2, Random(2))


def as_its_inverse(line):
    whole, divisor = map(int, re.search(r"(\d+) ÷ (\d+)", line).groups())
    return f"{whole // divisor}x{divisor}={whole}"


def test_on_a_pipe_the_inverse_is_right_and_another_truth_costs_nothing(cli, ada):
    replies = iter([lambda _: "9+1=10", *[as_its_inverse] * 3])
    typist = Typist(lambda line: next(replies)(line))
    said = cli("practice", "--skill", "divide", "--count", 3, typed=typist).out
    figures = report(cli)
    assert (figures["questions"], figures["correct"], said.count("That is true")) == (3, 3, 1)


def test_working_that_gets_a_prompt_stays_in_the_box_and_costs_nothing(household, ada):
    practice = Practice(household, ada, questions=[PUZZLE])
    box = PlainBox(practice)
    box.value = typed = f"{PUZZLE.target - 99} + 99"
    with pytest.raises(Refused, match="No die shows"):
        box.enter()
    assert (box.value, len(household.store.answers.log(ada))) == (typed, 0)
    box.value = PUZZLE.answer
    box.enter()
    assert [stored.response.unaided for stored in household.store.answers.log(ada)] == [True]


@pytest.mark.parametrize("is_helped", [False, True])
@pytest.mark.parametrize(
    "form",
    [
        "{a} + {b} = {total}",
        "{a} plus {b} is {total}",
        "{a} and {b} make {total}",
        "{total} take away {b} is {a}",
        "{total} is {a} + {b}",
        "black {a} + black {b} = {total}",
        "{a} times {b} is {product}",
        "{a} x {b} = {product}",
    ],
)
def test_a_true_statement_typed_key_by_key_leaves_no_false_mark(household, ada, form, is_helped):
    household.is_piped = True
    practice = Practice(household, ada, ["13-up"])
    for a, b in product(range(1, 9), repeat=2):
        practice.task = task = CrossOffTask(roll([2, 7], [5]), household.clock, checked=is_helped)
        box = PlainBox(practice)
        for char in form.format(a=a, b=b, total=a + b, product=a * b) + " ":
            with suppress(Refused):
                box.type(char)
        assert task.judged.false == (), (a, b)
        if (a, b) == (7, 2) and "product" not in form and "take" not in form:
            assert task.numbers == (9,)


@pytest.mark.parametrize("form", ["{}x{}={}", "{} times {} is {}", "{} groups of {} make {}"])
def test_a_sprint_with_no_enter_does_not_take_the_start_of_working_for_a_miss(household, ada, form):
    sprint = choices.start(
        household, ada, Challenge(sprint_mode("divide", needs_enter=False), 60, 0, "oak")
    )
    while sprint.prompt.ask is not Ask.LINE:
        sprint.go_on()
    while len(set(sprint.task.question.terms[1:]) | {sprint.task.question.answer}) == 1:
        sprint.skip()
    question = sprint.task.question
    box = PlainBox(sprint)
    for char in form.format(question.terms[1], question.answer, question.terms[0]):
        box.type(char)
    box.enter()
    assert sprint.responses[-1].unaided


def test_a_saved_try_that_now_gets_a_prompt_does_not_spoil_its_game(clock):
    task = TotalTask(SKILLS["multiply"].facts()["7 × 8"][0], clock, ())
    task.restore({"typed": ["9+1=10", "54"], "hint": 0, "seconds": 3})
    assert (task.typed, task.given) == (["54"], [54])


def hints_then(count, ending):
    def give_up(practice):
        for _ in range(count):
            practice.hint()
        ending(practice)

    return give_up


WAYS_TO_GIVE_UP = {
    "a wrong answer": lambda practice: practice.answer("999+1"),
    "hints, and a skip": hints_then(3, Practice.skip),
    "hints, and leaving": hints_then(3, Practice.leave),
    "one hint, and leaving": hints_then(1, Practice.leave),
    "hints, and copying": hints_then(3, lambda practice: practice.answer(PUZZLE.answer)),
    "hints, and being killed": hints_then(3, id),
}


@pytest.mark.parametrize("way", WAYS_TO_GIVE_UP)
def test_giving_up_costs_the_same_however_it_is_done(household, open_household, way):
    ratings = []
    for name, give_up in (("Skips", Practice.skip), ("Other", WAYS_TO_GIVE_UP[way])):
        learner = household.store.add_learner(name, 5)
        Practice(household, learner, questions=[ALREADY_PLAYED]).answer(ALREADY_PLAYED.answer)
        before = household.mastery(learner).rating.points
        household.clock.advance(60)
        give_up(Practice(household, learner, questions=[PUZZLE]))
        after = household.mastery(learner).rating.points
        household.clock.advance(60)
        Practice(household, learner, questions=[PUZZLE]).answer(PUZZLE.answer)
        assert before > after == open_household().mastery(learner).rating.points
        ratings.append(after)
    assert ratings[0] == ratings[1]


def test_a_puzzle_is_rated_only_once_and_leaving_it_untouched_is_free(household, ada):
    rating = household.mastery(ada).rating
    Practice(household, ada, questions=[PUZZLE]).leave()
    assert rating.puzzles == 0
    for _ in range(3):
        Practice(household, ada, questions=[PUZZLE]).answer(PUZZLE.answer)
    assert rating.puzzles == 1


def test_seeing_the_answer_of_the_days_target_is_no_question(household, clock, cli):
    expert = taught(household.store, household.store.add_learner("Eve", 8))
    while not isinstance((daily := DailyPuzzle(household, expert)).task.question, Target):
        clock.advance(24 * 3600)
    hints_then(3, Practice.leave)(daily)
    take_a_step(DailyPuzzle(household, expert), Random(1))
    assert (household.mastery(expert).rating.puzzles, report(cli)["questions"]) == (1, 1)
    assert household.mastery(expert).rating.points < 150


WRONG_RULES = [
    ("divide", r"(\d+) ÷ (\d+)", lambda a, b: a + b, "added-the-divisor"),
    ("divide", r"(\d+) ÷ (\d+)", lambda a, b: a * b, "multiplied-by-the-divisor"),
    ("hidden-die", r"(\d+) × \? = (\d+)", lambda a, b: a * b, "multiplied-what-shows"),
    ("zero-one", r"(\d) ÷ (\1)", lambda a, b: a, "kept-it-divided-by-itself"),
    ("zero-one", r"(\d) ÷ (\1)", lambda a, b: 0, "subtracted-the-divisor"),
    ("zero-one", r"(0) ÷ (\d)", lambda a, b: b, "shared-out-nothing"),
    ("zero-one", r"(\d) [+−] (0)", lambda a, b: 0, "zero-wiped-it-out"),
    ("zero-one", r"(\d) [×÷] (1)", lambda a, b: 1, "one-made-it-one"),
    ("zero-one", r"(\d) − (\1)", lambda a, b: a, "kept-it-taking-all"),
    ("zero-one", r"(\d) × (0)", lambda a, b: a, "kept-it-times-zero"),
    ("add", r"(\d+) \+ (\d+)", lambda a, b: max(a, b) + 1, "next-number"),
    ("subtract", r"(\d+) − (\d+)", lambda a, b: a - 1, "number-before"),
]


@pytest.mark.parametrize(("skill", "pattern", "rule", "kind"), WRONG_RULES)
def test_a_common_wrong_rule_is_named_and_becomes_a_habit_with_a_lesson(
    clock, skill, pattern, rule, kind
):
    rng = Random(1)
    mastery = Mastery(5)
    named = []
    while len(named) < 12:
        question = SKILLS[skill].roll(rng)
        found = re.fullmatch(pattern, question.arithmetic)
        number = rule(*map(int, found.groups())) if found else question.answer
        task = TotalTask(question, clock, mastery.unmet_mistakes)
        if not task.check(str(number)):
            named += [task.response().mistakes]
            assert repair_lesson(kind, question, number)[-1].answer == evaluate(question.arithmetic)
        mastery.learn(attempt("child", clock, question, correct=task.correct, typed=(str(number),)))
    assert named.count((kind,)) >= 7
    assert [habit.kind for habit in mastery.habits.named] == [kind]


@pytest.mark.parametrize("skill", ["add", "black-sum", "subtract"])
def test_a_beginner_hears_only_of_signs_that_they_have_met(clock, skill):
    rng = Random(1)
    beginner = Mastery(1)
    for _ in range(60):
        question = SKILLS[skill].roll(rng)
        unmet_signs = set("−×÷²√") - set(question.arithmetic)
        for slip in (slip for slips in total_slips(question) for slip in slips):
            mistake = total_mistake(question, slip.answer, beginner.unmet_mistakes)
            assert not (mistake and unmet_signs & set(mistake.says)), mistake


@pytest.mark.parametrize(("grade", "habits"), [(1, []), (3, ["multiplied-instead"])])
def test_multiplying_is_a_habit_only_of_a_child_who_has_met_it(household, grade, habits):
    learner = taught(household.store, household.store.add_learner("Bo", grade))
    sums = [ways[0] for ways in SKILLS["add"].facts().values() if 3 < min(ways[0].terms) < 7][:9]
    household.is_piped = True
    practice = Practice(household, learner, questions=sums)
    said = ""
    for question in sums:
        while practice.prompt.in_lesson or practice.prompt.ask is not Ask.LINE:
            practice.go_on()
        practice.answer(str(question.terms[0] * question.terms[1]))
        said += " ".join(note.text for note in practice.take_notes())
    assert ("×" in said, "multiplied-instead" in HABITS) == (bool(habits), True)
    assert [habit.kind for habit in household.mastery(learner).habits.named] == habits


@pytest.mark.parametrize(("minutes_apart", "known"), [(1, 0), (120, 0), (8 * 60, 5)])
def test_two_days_means_a_night_between(clock, minutes_apart, known):
    mastery = Mastery(3)
    facts = [ways[0] for ways in SKILLS["add"].facts().values()][:5]
    clock.wall = clock.wall.replace(hour=23, minute=59, second=30)
    for _ in range(2):
        for question in facts * 2:
            mastery.learn(attempt("child", clock, question, correct=True, seconds=1.5))
        clock.wall += timedelta(minutes=minutes_apart)
    assert len(mastery.known(clock.today())) == known
    assert mastery.skills["add"].days == (2 if known else 1)
