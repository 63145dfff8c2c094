"""Which check goes with which kind of claim."""

from dataclasses import dataclass
from datetime import date

CHECKS = {}
"""By a claim's class. A check raises AssertionError for one that is false."""


@dataclass
class Scene:
    """What a claim is checked against."""

    log: list
    today: date
    sitting: str = ""
    """The one that it was said at the end of."""

    @property
    def sat(self):
        return [one for one in self.log if one.sitting == self.sitting and one.is_question]

    @property
    def before_sitting(self):
        return self.log[: self.log.index(self.sat[0])]


def checks(kind):
    def register(check):
        CHECKS[kind] = check
        return check

    return register


def check(claim, scene):
    CHECKS[type(claim)](claim, scene)
