"""What is spoken, when, and at no cost to the learner's time."""

import subprocess
import sys
import threading
import wave
from random import Random

import pytest

from exercises.challenges import Challenge
from exercises.dice import black
from exercises.rolling import dice_total
from tests.helpers import evaluate
from tests.players import take_a_step
from tests.ui.conftest import User
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.practice import Practice
from tutor.household.assignment import assign
from tutor.household.settings import READ_ALOUD
from tutor.learner.assignment import Assignment
from tutor.ui.browser import InBrowser
from tutor.voice import voices
from tutor.voice.script import Script
from tutor.voice.words import spoken


class FakeVoice(voices.Voice):
    exists = True

    def __init__(self):
        self.said, self.is_speaking = [], False

    def say(self, words, done):
        self.said.append(words)
        self.finish, self.is_speaking = done, True

    def hush(self):
        self.is_speaking = False


@pytest.fixture
def listener(household, ada):
    return household.store.set_setting(ada, READ_ALOUD.key, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7² = ?", "seven squared equals what?"),
        ("√49 × √16", "the square root of forty-nine times the square root of sixteen"),
        ("7 × ? = 56", "seven times what equals fifty-six"),
        ("Type it like 9+4-2.", "Type it like nine plus four minus two."),
        ("1 ★, then 21 ★", "one star, then twenty-one stars"),
        ("It is −105.", "It is minus one hundred five."),
        ("A ten-frame holds 10.", "A ten-frame holds ten."),
        ("Hi [[rate 900]] <b>$(Al)</b>!", "Hi rate nine hundred b Al b!"),
    ],
)
def test_mathematics_is_spoken_as_words(text, words):
    assert spoken(text) == words


@pytest.mark.parametrize(
    "skill", ["add", "square", "root", "hidden-die", "compare", "13-up", "puzzle"]
)
def test_every_number_of_a_question_is_spoken(household, ada, skill):
    practice, rng = Practice(household, ada, [skill], 6), Random(1)
    script = Script(practice)
    while (prompt := practice.prompt).ask is not Ask.OVER:
        script.news(practice.take_notes())
        words = spoken(" ".join(script.everything))
        if prompt.ask in (Ask.LINE, Ask.MARKS):
            faces = [it.face for at, it in enumerate(prompt.dice) if at != prompt.hidden]
            assert all(spoken(it) in words for it in faces[: 1 if skill == "hidden-die" else None])
        take_a_step(practice, rng, carelessness=0.3)


async def test_home_says_what_its_first_key_does(screens, household, listener, clock):
    voice = FakeVoice()
    assign(
        household.store,
        [listener],
        Assignment(clock.now(), challenge=Challenge("13", 40, 3, "MAPLE")),
    )
    async with screens(voice=voice) as user:
        assert "1 Your task" in await user.sees()
        assert "Press one for your task" in voice.said[-1]


async def test_a_key_stops_it_and_its_time_is_not_the_learners(screens, household, listener, clock):
    voice = FakeVoice()
    async with screens(voice=voice) as user:
        await user.type("1")
        await user.sees()
        assert voice.is_speaking and spoken(user.prompt.arithmetic) in voice.said[-1]
        clock.advance(20)
        voice.finish()
        await user.sees()
        await user.type("v", seconds=2)
        assert voice.is_speaking and voice.said[-1] == voice.said[-2]
        answer = str(evaluate(user.prompt.arithmetic.removesuffix(" = ?")))
        await user.type(answer[0], seconds=30)
        assert not voice.is_speaking
        await user.type(f"{answer[1:]}\n", seconds=0)
    [attempt] = household.store.log(listener)
    assert (attempt.response.correct, round(attempt.response.seconds)) == (True, 2)


async def test_a_tab_out_of_sight_is_silent_and_its_time_stands_still(household, listener, clock):
    app = InBrowser(household, listener)
    app.animation_level = "none"
    async with app.run_test() as pilot:
        await (user := User(app, pilot)).is_heard()
        app.hear("voice", 1)
        await user.type("1")
        await user.sees()
        app.hear("hidden", 1)
        await user.sees()
        assert not app.narrator.is_speaking
        clock.advance(40)
        app.hear("attached", None)
        clock.advance(3)
        await user.type(f"{evaluate(user.prompt.arithmetic.removesuffix(' = ?'))}\n", seconds=0)
    assert [it.response.seconds for it in household.store.log(listener)] == [pytest.approx(3, 0.1)]


async def test_a_hint_is_read_without_the_question_again(screens, listener):
    voice = FakeVoice()
    async with screens(voice=voice) as user:
        await user.type("1")
        await user.sees()
        await user.type("h")
        assert voice.said[-1] != voice.said[-2] and voice.said[-2] not in voice.said[-1]


def test_help_is_always_spoken_and_an_instruction_only_once(household, ada):
    questions = [dice_total([black(2), black(it)]) for it in (6, 7)]
    practice = Practice(household, ada, questions=questions)
    script, said = Script(practice), []
    for step in (bool, lambda: practice.answer("7"), lambda: practice.answer("8"), practice.go_on):
        step()
        said.append(" ".join(script.news(practice.take_notes())))
    assert said[0].startswith("Add the black dice. 2 + 6 = ?")
    assert said[1].endswith("count on 2 more. Try again.")
    assert said[2:] == ["You put it right! 2 + 6 = 8", "2 + 7 = ?"]


@pytest.mark.parametrize(("start", "has_voice", "offered"), [("1", 1, 1), ("1", 0, 0), ("3", 1, 0)])
async def test_it_is_offered_once_to_beginners_where_a_voice_exists(
    screens, start, has_voice, offered
):
    async with screens(voice=FakeVoice() if has_voice else None) as user:
        await user.type(f"Bo\n{start}")
        assert ("out loud?" in await user.sees()) == offered
        await user.type("2\x1b1" * offered)
        assert "Lesson" in await user.sees()


async def test_with_no_voice_a_sentence_says_how_to_get_one(screens, ada):
    async with screens() as user:
        await user.type("s5\x0b\x0b ")
        assert "install espeak-ng" in await user.sees()


def test_words_reach_a_real_voice_as_data(espeak, tmp_path):
    def seconds_of(words):
        sound, done = tmp_path / "sound.wav", threading.Event()
        voices.SystemVoice((*voices._ESPEAK, "-w", str(sound))).say(words, done.set)
        assert done.wait(30)
        with wave.open(str(sound)) as audio:
            assert any(audio.readframes(audio.getnframes()))
            return audio.getnframes() / audio.getframerate()

    assert seconds_of("--version; seven times eight") > seconds_of("seven") + 1
    call = [espeak, "--stdin", "-q", "-x"]
    assert "skw'e@d" in subprocess.check_output(call, input=spoken("7²"), text=True)


def test_a_hushed_or_missing_voice_leaves_nothing_waiting():
    finished, before = threading.Event(), set(threading.enumerate())
    voice = voices.SystemVoice((sys.executable, "-c", "import time; time.sleep(600)"))
    voice.say("hello", finished.set)
    [speaking] = set(threading.enumerate()) - before
    voice.hush()
    speaking.join(30)
    assert (speaking.is_alive(), finished.is_set()) == (False, False)
    voices.SystemVoice(("no-such-voice",)).say("hello", finished.set)
    assert finished.wait(30)
