"""Every place that the app can go. Screens name a route, and never import one another."""

from collections.abc import Callable
from enum import Enum
from importlib import import_module
from typing import Any


class Route(Enum):
    """Each names a screen in `screens`, or a function there that picks one.

    It is imported when first used, which keeps the start quick.
    """

    HOME = "home.open_home"
    LEARNERS = "learners.open_learners"
    PRACTICE = "practice.open_practice"
    PRACTICE_THESE = "practice.open_these"
    PRACTICE_SET = "practice.PracticeScreen"
    PUZZLES = "practice.open_puzzles"
    STOP = "practice.open_stop"
    MAP = "my_map.MyMap"
    SKILLS = "skills.Skills"
    LESSON = "lesson.LessonScreen"
    GAMES = "games.Games"
    GAME = "games.open_game"
    SUITED_GAME = "games.open_suited_game"
    RIVALS = "rivals.Rivals"
    BESTS = "bests.Bests"
    CONTINUE = "saved_games.open_saved_games"
    SAVED_GAME = "saved_games.open_saved_game"
    DRILLS = "drills.Drills"
    DRILL = "drills.open_drill"
    MATCH = "drills.MatchScreen"
    PROGRESS = "progress.Progress"
    DAY = "day.Day"
    SETTINGS = "settings.Settings"
    GROWN_UPS = "dialog.open_grown_ups"
    DIALOG = "dialog.open_for_grown_ups"
    PIN = "dialog.after_the_pin"
    WAITING = "waiting.Waiting"
    HELP = "help.Help"
    COACH = "coach.Coach"

    @property
    def opener(self) -> Callable[..., Any]:
        module, _, name = self.value.partition(".")
        opener: Callable[..., Any] = getattr(import_module(f"tutor.ui.screens.{module}"), name)
        return opener
