"""A learner's settings, in the pages that the screens and line mode both offer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tutor.activities.drills.settings import FOR_DRILLS
from tutor.family import settings


class SettingsPage(NamedTuple):
    """Some settings that belong together."""

    name: str
    detail: str
    settings: Sequence[settings.Setting[Any]]
    is_for_grown_ups: bool = True


PAGES = (
    SettingsPage("Practice", "gentler or harder, daily goal", settings.FOR_PRACTICE),
    SettingsPage("Skills", "turn skills on or off", settings.FOR_SKILLS),
    SettingsPage("Focus", "keep to some times tables", settings.FOR_FOCUS),
    SettingsPage("Drills", "time limits, clock and board", FOR_DRILLS),
    SettingsPage(
        "Look and sound", "theme, voice, number pad", settings.FOR_LOOK, is_for_grown_ups=False
    ),
)
