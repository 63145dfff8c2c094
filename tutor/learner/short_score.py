"""A run's score where there is little room for it."""

from tutor.learner.records import Run, score


def short_score(run: Run) -> str:
    """The score without what it is out of: "23" for "23/25"."""
    return score(run).partition("/")[0]
