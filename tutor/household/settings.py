"""What each learner can set, with its usual value and the values on offer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from exercises.challenges import LIMIT_SECONDS
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from exercises.thirteen_up.boards import BOARDS
from tutor.household.field import Field
from tutor.learner.model.fluency import THINKING_TIMES
from tutor.learner.names import Learner
from tutor.learner.records import LIMIT_STEPS
from tutor.store.store import Store

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting(Generic[Value]):
    """One stored choice, and how it is shown."""

    key: str
    label: str
    usual: Value
    values: Sequence[Value]
    words: Mapping[Value, str] = field(default_factory=dict)
    pattern: str = "{}"
    typed: range | None = None
    """The numbers that may be typed, beside the values on offer."""

    def of(self, learner: Learner) -> Value:
        """The learner's choice, or the usual value if they have none or it has been spoiled."""
        value: Value = learner.settings.get(self.key, self.usual)
        allowed = self.typed or self.values
        if type(value) is type(self.usual) and value in allowed:
            return value
        return self.usual

    def field(self, store: Store, learner: Learner) -> Field:
        """This setting as a row of a form. A number that was typed joins the choices."""
        value = self.of(store.learner(learner.id))
        values: Sequence[Any] = self.values
        if value not in values:
            values = sorted([*values, value])
        choices = {choice: self._in_words(choice) for choice in values}
        set_to = partial(store.set_setting, learner, self.key)
        return Field(self.label, value, choices, set_to, self.typed)

    def _in_words(self, value: Value) -> str:
        return self.words.get(value) or self.pattern.format(value)


@dataclass(frozen=True)
class TablesSetting:
    """A choice of any number of times tables. Each has its own stored key, such as "table:7"."""

    key: str
    label: str

    def of(self, learner: Learner) -> frozenset[int]:
        settings = learner.settings
        return frozenset(table for table in TABLES if settings.get(self._key_of(table)) is True)

    def _key_of(self, table: int) -> str:
        return f"{self.key}:{table}"

    def set_to(self, store: Store, learner: Learner, tables: Collection[int]) -> None:
        """Turn these tables on and the rest off, saving only those that change."""
        now_on = self.of(store.learner(learner.id))
        for table in now_on.symmetric_difference(tables):
            store.set_setting(learner, self._key_of(table), table in tables)

    def field(self, store: Store, learner: Learner) -> Field:
        choices = {table: str(table) for table in TABLES}
        set_to = partial(self.set_to, store, learner)
        now_on = self.of(store.learner(learner.id))
        return Field(self.label, now_on, choices, set_to)


AnySetting = Setting[Any] | TablesSetting


def seconds_setting(
    key: str, label: str, usual: int, values: Sequence[int] = LIMIT_STEPS
) -> Setting[int]:
    return Setting(key, label, usual, values, pattern="{} seconds", typed=LIMIT_SECONDS)


LIMITS = {
    top: seconds_setting(f"limit:{top}", f"Time for {board.name}", board.seconds)
    for top, board in BOARDS.items()
}
CLOCK = Setting(
    "clock",
    "Clock",
    "shown",
    ("shown", "hidden", "stopwatch"),
    {"shown": "counts down", "stopwatch": "stopwatch, with no limit"},
)

LEAGUE_CLOCK = Setting(
    "league-clock", "League clock", "ask", ("ask", "on", "off"), {"ask": "ask me first"}
)

GOAL = Setting(
    "goal", "Daily goal", 10, (5, 10, 15, 20, 30), pattern="{} minutes", typed=range(1, 121)
)

YES_NO = {False: "no", True: "yes"}
PITCH = Setting("pitch", "Questions", "usual", ("gentler", "usual", "harder"))
THINKING = Setting(
    "thinking",
    "Quick means",
    "usual",
    list(THINKING_TIMES),
    {"usual": "3 seconds to think", "longer": "6 seconds to think", "off": "any speed"},
)
FRESH_REPORT = Setting(
    "fresh-report",
    "Saved report",
    False,
    (False, True),
    {False: "only when I save it", True: "kept up to date"},
)
THEME = Setting(
    "theme", "Theme", "usual", ("usual", "light", "contrast", "dark"), {"contrast": "high contrast"}
)
"""The usual one is dark in a terminal, and light in a browser."""
SOUNDS = Setting("sounds", "Sounds in a browser", True, (False, True), YES_NO)
ANIMATION = Setting("animation", "Dice tumble", True, (False, True), YES_NO)
READ_ALOUD = Setting("read-aloud", "Read out loud", False, (False, True), YES_NO)
PAD = Setting(
    "pad",
    "Number pad",
    False,
    (False, True),
    {False: "only in a browser", True: "in a terminal too"},
)

FOR_PRACTICE: Sequence[Setting[Any]] = (PITCH, THINKING, GOAL, FRESH_REPORT)
FOR_LOOK: Sequence[Setting[Any]] = (THEME, ANIMATION, READ_ALOUD, PAD, SOUNDS)
FOR_SKILLS = [
    Setting(f"skill:{key}", skill.title, "auto", ("auto", "off", "on"), {"auto": "when ready"})
    for key, skill in SKILLS.items()
]
FOR_FOCUS: Sequence[AnySetting] = [
    TablesSetting("table", "Keep to tables"),
    Setting("tables-only", "And nothing else", False, (False, True), YES_NO),
]

STARTING_POINTS = {
    1: ("Adding", "5 + 8"),
    2: ("Taking away", "10 − 3"),
    3: ("Times tables", "7 × 8"),
    4: ("Division", "56 ÷ 7"),
    5: ("Challenge me", "12 × 12, big boards"),
}
"""What a new learner may say they are working on, by the grade that each stands for."""
_LAST_GRADE_OF_BEGINNERS = 2


def may_want_a_voice(learner: Learner) -> bool:
    """Whether they are a beginner who has not yet said if they want things read out loud."""
    is_beginner = learner.grade is not None and learner.grade <= _LAST_GRADE_OF_BEGINNERS
    return is_beginner and READ_ALOUD.key not in learner.settings
