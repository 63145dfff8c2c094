"""What each learner can set about their drills."""

from collections.abc import Sequence

from exercises.challenges import ROLL_COUNTS
from exercises.computers import USUAL_STRENGTH
from exercises.rivals import COMPUTERS, described
from exercises.thirteen_up.boards import BOARDS
from tutor.household.settings import (
    CLOCK,
    LEAGUE_CLOCK,
    LIMITS,
    AnySetting,
    Setting,
    TablesSetting,
    seconds_setting,
)

BOARD = Setting("board", "Speed rolls board", 13, list(BOARDS), pattern="{} Up")
ROLLS = Setting("rolls", "Rolls in a run", 3, (1, 3, 5, 10), typed=ROLL_COUNTS)
OPPONENT = Setting(
    "opponent",
    "Match against",
    USUAL_STRENGTH,
    list(COMPUTERS),
    {computer: described(computer) for computer in COMPUTERS},
)
MATCH_PACE = Setting(
    "match-pace",
    "Match pace",
    "quick",
    ("quick", "watch"),
    {"quick": "quick, with no waiting", "watch": "watch the computer play"},
)
SPRINT = Setting(
    "sprint",
    "Sprint asks",
    "mixed",
    ("mixed", "black", "green", "divide"),
    {
        "mixed": "mixed totals",
        "black": "black sums",
        "green": "green products",
        "divide": "division",
    },
)
SPRINT_SECONDS = seconds_setting("sprint-seconds", "Time for a sprint", 60, (30, 60, 120))
SPRINT_ENTER = Setting(
    "sprint-enter",
    "Sprint moves on",
    True,
    (True, False),
    {True: "when I check my answer", False: "as soon as I am right"},
)
SPRINT_TABLES = TablesSetting("sprint-table", "Keep to tables")

FOR_ROLLS: Sequence[AnySetting] = (BOARD, ROLLS, *LIMITS.values(), CLOCK)
FOR_MATCHES: Sequence[AnySetting] = (OPPONENT, MATCH_PACE, LEAGUE_CLOCK)
FOR_SPRINTS: Sequence[AnySetting] = (SPRINT, SPRINT_SECONDS, SPRINT_ENTER, SPRINT_TABLES)
