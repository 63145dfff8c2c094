"""What a page says aloud, with the device's own voice or through a screen reader."""

from typing import NamedTuple

from tutor.menus.visit import Visit
from tutor.voice.script import Once, Script
from tutor.voice.voices import Voice
from tutor.voice.words import speech
from tutor.web.views.view import AnyView


class PageVoice(Voice):
    """A voice that only records whether the device has one. The page does the speaking."""

    how_to_get = "Turn on an English voice in this device's speech settings, and load this again."


class Speech(NamedTuple):
    """What is new since the page was last sent."""

    aloud: str = ""
    for_a_screen_reader: str = ""


class Narration:
    """Follows one window, so that nothing is said twice."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._script = Script()
        self._script_is_for: object = None
        self._is_all_wanted = False

    def say_it_all_again(self) -> None:
        self._is_all_wanted = True

    def of(self, view: AnyView, notice: str, *, is_new_step: bool) -> Speech:
        """What to say of this view now: aloud if it is read aloud, or else to a screen reader."""
        reads_aloud = view.reads_aloud
        if self._script_is_for != (view, reads_aloud):
            self._script_is_for = view, reads_aloud
            self._script = Script()
        if not reads_aloud:
            words = [notice, *view.words_for_a_screen_reader()]
            news = self._script.news(words, view.remarks, is_afresh=is_new_step)
            return Speech(for_a_screen_reader=speech(news))
        how_to_hear_again = Once(self._visit.device.again_by_ear())
        words = [notice, *view.words(), how_to_hear_again]
        news = self._script.news(words, view.remarks, is_afresh=is_new_step)
        if self._is_all_wanted:
            self._is_all_wanted = False
            news = list(dict.fromkeys(view.words()))
        return Speech(aloud=speech(news))
