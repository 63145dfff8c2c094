"""A learner's settings, in short pages."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.activities.drills import settings as drills
from tutor.household import settings


class SettingsPage(NamedTuple):
    """Some settings that belong together."""

    name: str
    detail: str
    settings: Sequence[settings.AnySetting]
    is_for_grown_ups: bool = True


DRILL_PAGES = (
    SettingsPage("Speed rolls", "board, time limits and clock", drills.FOR_ROLLS),
    SettingsPage("Sprint", "totals, time and tables", drills.FOR_SPRINTS),
    SettingsPage("Match", "the rival, its pace, the league's clock", drills.FOR_MATCHES),
)
PAGES = (
    SettingsPage("Practice", "gentler or harder, daily goal", settings.FOR_PRACTICE),
    SettingsPage("Skills", "turn skills on or off", settings.FOR_SKILLS),
    SettingsPage("Focus", "keep to some times tables", settings.FOR_FOCUS),
    SettingsPage(
        "Look and sound", "theme, voice, number pad", settings.FOR_LOOK, is_for_grown_ups=False
    ),
)
