"""A listener is given only the spoken words, and must be able to answer from them."""

import re
import subprocess
import unicodedata
from itertools import pairwise, product
from random import Random

import pytest

import content
from exercises import pages
from exercises.errors import Illegal
from exercises.hints import PLAN, total_hint
from exercises.path import STOPS
from exercises.phrases import signed
from exercises.skills import SKILLS
from exercises.skills.base import WorkedSkill
from exercises.strategies import NumberLine
from tests.helpers import answer_to, roll
from tests.players import take_a_step
from tutor.activities.core.device import Device
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.activities.tasks.lesson import Lesson
from tutor.voice import prompts
from tutor.voice.words import number_name, speech, spoken

NUMBERS = {number_name(it): it for it in range(1000)}
NUMBER = re.compile(
    rf"\b({'|'.join(sorted(NUMBERS, key=len, reverse=True))})\b(?!-)", re.IGNORECASE
)
SIGNS = {
    " plus ": " + ",
    " minus ": " − ",
    " times ": " × ",
    " divided by ": " ÷ ",
    " squared": "²",
    "the square root of ": "√",
}


def heard(activity, device=Device.KEYS):
    remarks = prompts.remarks_in(activity, activity.take_notes())
    return list(prompts.words_of(activity.prompt, device, remarks))


def answer_by_ear(words):
    """What was heard is written down as line mode would have put it, and worked out from that."""
    assert not re.search(r"[^A-Za-z .,:!?'-]", words)
    text = NUMBER.sub(lambda it: str(NUMBERS[it[1].lower()]), words)
    for word, sign in SIGNS.items():
        text = text.replace(word, sign)
    text = re.sub(r"\b(Black|Green|Bigger|And)\b", lambda it: it[0].lower(), text)
    text = re.sub(r"(√\d+),", r"\1", text).replace("is − ", "is −")
    if found := re.search(r"(\d+ .) what equals (\d+)", text):
        return answer_to(f"{found[1]} ? = {found[2]}")
    if found := re.search(r"What is (.*?)\?|(bigger of \d+ and \d+)", text):
        return answer_to(f". {found[1] or found[2]} = ?")
    if found := re.search(r"(black [\d +]+ or )?green \d+ × \d+\.", text):
        return answer_to(found[0])
    dice = re.search(r"The dice show (.*?)\.", text)[1]
    if found := re.search(r"From 1 to .*?\.|Make \d+\.|can't be made: .*?\?|You need \d+", text):
        return answer_to(re.sub(r", (goes from \d+ to \d+)", r" (\1)", f"{dice}. {found[0]}"))
    span = re.search(r"from (\d+) to (\d+)|up to (\d+)", text)
    made = answer_to(f"{dice}. from {span[1] or 1} to {span[2] or span[3]}").split()
    if found := re.search(r"(Crossed off|Still open): (.*?)\.", text):
        named = re.findall(r"\d+", found[2])
        made = [it for it in made if (it in named) == (found[1] == "Still open")]
    return " ".join(made) or "none"


@pytest.mark.parametrize("key", [key for key, stop in STOPS.items() if stop.skill])
def test_every_stop_can_be_answered_by_ear(household, key):
    learner = household.store.guest
    practice = Practice(household, learner, count=6, stop=STOPS[key])
    while (prompt := practice.prompt).ask is not Ask.OVER:
        words = speech(heard(practice))
        if prompt.in_lesson:
            practice.skip()
        elif prompt.ask in (Ask.LINE, Ask.MARKS, Ask.CHOICE):
            practice.answer(answer_by_ear(words))
        else:
            practice.go_on()
    assert [it.unaided for it in practice.responses] == [True] * 6


def all_that_is_said(household, ada):
    rng = Random(1)
    activities = [
        *(Lesson(household, ada, key) for key in content.table("lessons")),
        *(Practice(household, ada, [key], 3) for key in SKILLS),
        *(lobby.start(household, lobby.usual_setup(it, [ada], 2)) for it in GAMES.values()),
    ]
    for activity in activities:
        while activity.prompt.ask is not Ask.OVER:
            yield from heard(activity, rng.choice((Device.KEYS, Device.TOUCH)))
            take_a_step(activity, rng, carelessness=0.0 if isinstance(activity, Lesson) else 0.3)
    for skill, _ in product(SKILLS.values(), range(40)):
        if isinstance(skill, WorkedSkill) and skill.key != "puzzle":
            hint = total_hint(skill.roll(rng), rng.randint(1, 3))
            yield from (hint.text, *hint.steps, hint.picture.in_words if hint.picture else "")
    for name in ("home", "map", "totals", "cross-offs", "lessons", "puzzles", "stuck"):
        yield from pages.sentences_of(pages.page(f"help/{name}", household.dice, Device.TOUCH))


def test_no_sign_or_number_is_dropped_or_run_into_another(household, ada):
    signs = content.table("signs")
    for text in set(all_that_is_said(household, ada)):
        words = spoken(text)
        for sign in set(re.findall(r"[^\w\s.,:;!?'’“”\"()·…–★-]|²", text)):
            is_question = sign == "=" and "?" in text
            assert sign in signs and (is_question or words.count(signs[sign]) >= text.count(sign))
        written = [int(it) for it in re.findall(r"\d+\b(?!\.\d)|\d+(?=²)", text)]
        said = iter(NUMBERS[it.lower()] for it in NUMBER.findall(words))
        assert all(number in said for number in written if number < 1000), (text, words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7² = ?", "What is seven squared?"),
        ("√49 × √16", "the square root of forty-nine, times the square root of sixteen"),
        ("7 × ? = 56", "seven times what equals fifty-six?"),
        ("56 ÷ 7 = ?", "What is fifty-six divided by seven?"),
        (
            "11 + 9 = 20; 9 + 7 = 16",
            "eleven plus nine equals twenty. nine plus seven equals sixteen",
        ),
        ("(10 − 3) × 4", "open bracket ten minus three close bracket, times four"),
        ("(10-3)x4", "open bracket ten minus three close bracket, times four"),
        ("Use the purple √64.", "Use the purple with the square root of sixty-four."),
        ("→ next · 5 + 8", "next, five plus eight"),
        ("Type it like 9+4-2.", "Type it like nine plus four minus two."),
        ("Hop by 5s, 6s or 20s", "Hop by fives, sixes or twenties"),
        ("1 ★, then 21 ★", "one star, then twenty-one stars"),
        ("9 + 3 = 12 ★★", "nine plus three equals twelve, two stars"),
        ("Count the ◆", "Count the diamond"),
        ("It is −105.", "It is minus one hundred five."),
        ("A ten-frame holds 10.", "A ten-frame holds ten."),
        ("3 ± 1", "three plus-minus sign one"),
    ],
)
def test_mathematics_is_said_as_a_person_would(text, words):
    assert spoken(text) == words


def test_a_picture_is_never_told_in_a_way_that_gives_its_answer():
    rng = Random(1)
    for skill, _ in product(SKILLS.values(), range(200)):
        if not isinstance(skill, WorkedSkill) or skill.key == "puzzle":
            continue
        question = skill.roll(rng)
        hint = total_hint(question, PLAN)
        written = " ".join([skill.in_one_line(question), hint.text, *hint.steps])
        if isinstance(line := hint.picture, NumberLine):  # These are written on it.
            hops = [abs(one - other) for one, other in pairwise(line.stops)]
            labels = [*hops, *line.stops[: -1 if line.hide_end else None]]
            written = " ".join([written, *map(signed, labels)])
        told = re.findall(r"−?\d+", hint.picture.in_words if hint.picture else "")
        answer = str(question.answer).replace("-", "−")
        assert answer not in told or answer in re.findall(r"−?\d+", written), (question, hint)


def test_nothing_in_a_name_can_steer_a_voice():
    words = spoken("Hi [[rate 900]] <b>$(Zoe\u0308)</b>!")
    assert not re.search(r"[^\w .,!-]", words) and unicodedata.normalize("NFC", "Zoë") in words


@pytest.mark.parametrize(
    ("text", "sounds"),
    [("7²", "skw'e@d"), ("9 - 2", "m'aIn@s"), ("by 5s", "f'aIvz"), ("8 ÷ 2", "dI#v'aIdI#d")],
)
def test_a_real_voice_makes_the_right_sounds(espeak, text, sounds):
    call = [espeak, "--stdin", "-q", "-x", "-v", "en-us"]
    assert sounds in subprocess.check_output(call, input=spoken(text), text=True)


def test_a_real_voice_pauses_between_two_sums(espeak):
    call, words = [espeak, "--stdin", "-q", "-x"], speech(["11 + 9 = 20; 9 + 7 = 16", "2 + 2 = 4"])
    assert len(subprocess.check_output(call, input=words, text=True).strip().splitlines()) == 3


def test_marking_what_is_crossed_off_does_not_undo_being_asked_if_sure(household, ada):
    practice = Practice(household, ada, questions=[roll([2, 2], crossed=[2, 4])])
    with pytest.raises(Illegal, match="No numbers at all"):
        practice.done()
    practice.mark("2 4")
    practice.done()
    assert practice.responses[0].correct


def test_a_second_look_says_what_to_do_and_what_the_big_button_does(household, ada):
    practice = Practice(household, ada, questions=[roll([2, 5])])
    practice.answer("2 5")
    assert "Tap each number. Or, to see the answer, tap" in speech(heard(practice, Device.TOUCH))
