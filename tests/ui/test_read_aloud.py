"""What is spoken, when, and at no cost to the learner's time."""

import re
import sys
import threading
import wave
from random import Random

import pytest

from exercises.challenges import Challenge
from exercises.dice import black
from exercises.rolling import dice_total
from tests.helpers import evaluate
from tests.players import right_answer
from tests.ui.tour import these
from tutor.activities.core.prompt import Ask
from tutor.household.setting_work import assign
from tutor.household.settings import READ_ALOUD
from tutor.learner.assignment import Assignment
from tutor.menus.steps import Show
from tutor.reports.parts import Section, Words
from tutor.voice import voices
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


async def test_home_says_what_its_first_key_does(screens, household, listener, clock):
    voice = FakeVoice()
    assign(
        household.store,
        [listener],
        Assignment(clock.now(), challenge=Challenge("13", 40, 3, "MAPLE")),
    )
    async with screens(voice=voice) as user:
        assert "your drill" in await user.sees()
        assert "For Start, Round one: Warm up, press one" in voice.said[-1]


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
        assert voice.is_speaking and voice.said[-1] in voice.said[-2]
        answer = str(evaluate(user.prompt.arithmetic.removesuffix(" = ?")))
        await user.type(answer[0], seconds=30)
        assert not voice.is_speaking
        await user.type(f"{answer[1:]}\n", seconds=0)
    [attempt] = household.store.answers.log(listener)
    assert (attempt.response.correct, round(attempt.response.seconds)) == (True, 2)


async def test_a_hint_is_read_without_the_question_again(screens, listener):
    voice = FakeVoice()
    async with screens(voice=voice) as user:
        await user.type("1")
        await user.sees()
        await user.type("h")
        assert voice.said[-1] != voice.said[-2] and voice.said[-2] not in voice.said[-1]


async def test_help_is_always_spoken_and_an_instruction_only_once(screens, listener):
    questions, voice = [dice_total([black(2), black(it)]) for it in (6, 7)], FakeVoice()
    async with screens(opening=these(*questions), voice=voice) as user:
        await user.type("7\n8\n\nhhhh")
    first, slip, right, second, *hints = voice.said
    assert first.startswith("Add the black dice. What is two plus six? Type your answer.")
    assert slip.endswith("count on two more. Try again.")
    assert (right, second) == (
        "You put it right! Two plus six equals eight.",
        "What is two plus seven?",
    )
    assert len(hints) == 4


async def test_a_beginner_is_told_how_to_go_on_from_the_name_screen_to_a_games_end(screens):
    voice, rng = FakeVoice(), Random(1)
    how = re.compile(r"\bpress\b", re.IGNORECASE)

    async def is_told(keys):
        voice.said.clear()
        await user.type(keys)
        assert "hear" in await user.waits(0)
        told = voice.said[-1]
        assert how.search(told)
        voice.said.clear()
        await user.press(user.app.screen.hear_key)
        assert voice.said[-1].split(". ")[0] in told
        return told

    async with screens(voice=voice, size=(98, 29)) as user:
        assert "What is your name?" in voice.said[0]
        assert "For Adding, five plus eight," in await is_told("Bo\n")
        for keys in ("1", "1", "\x1b", "2", "?"):
            await is_told(keys)
        await user.type("\x1b\x1b")
        assert "to reach thirteen Up" in await is_told("3")
        await user.type("1\t")
        while user.is_playing:
            if user.prompt.ask is not Ask.WATCH:
                await user.type("v")
                assert how.search(voice.said[-1])
            is_marking = user.prompt.ask is Ask.MARKS
            await user.type(f"{right_answer(user.prompt, rng)}\n" if is_marking else "\n")
            await user.type("\n" * (is_marking and user.prompt.ask is Ask.MARKS))
        await user.sees()
        assert "To go on" in voice.said[-1]


async def test_a_voice_that_never_ends_is_not_waited_for(screens, listener):
    questions = [dice_total([black(2), black(it)]) for it in (6, 7)]
    async with screens(opening=these(*questions), voice=FakeVoice()) as user:
        await user.type("8\n")
        await user.waits(15)
        assert user.prompt.arithmetic == "2 + 7 = ?"


async def test_a_readers_screens_and_the_grown_ups_are_silent(screens, household, ada):
    async with screens(voice=(voice := FakeVoice())) as user:
        await user.type("1\x1b2\x1b")
        assert not voice.said
        household.store.set_setting(ada, READ_ALOUD.key, True)
        await user.type("g")
        voice.said.clear()
        await user.type("\x0b\x0b")
        assert not voice.said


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


@pytest.mark.parametrize(
    ("script", "has_failed"),
    [
        ("pass", False),
        ("print('ALSA lib: a warning', file=sys.stderr)", False),
        ("print('error: no such device', file=sys.stderr)", True),
        ("sys.exit(1)", True),
    ],
)
async def test_a_voice_that_fails_is_said_to_have(screens, listener, script, has_failed):
    voice = voices.SystemVoice((sys.executable, "-c", f"import sys; sys.stdin.read(); {script}"))
    finished = threading.Event()
    voice.say("hello", finished.set)
    assert finished.wait(30)
    async with screens(voice=voice) as user:
        assert ("The voice did not work. Check" in await user.waits(1)) == has_failed


async def test_a_page_to_read_can_be_heard_again(screens, listener):
    def reading(visit):
        yield Show([Section("Good news", [Words("You found them all.")])])

    voice = FakeVoice()
    async with screens(listener, reading, voice=voice) as user:
        await user.waits(0)
        voice.said.clear()
        await user.press(user.app.screen.hear_key)
        assert "You found them all." in voice.said[-1]
