"""When news from another window may interrupt an activity, and what that news is."""

from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask


def is_asking(activity: Activity) -> bool:
    """Whether a question is waiting for its answer. No news interrupts one."""
    return activity.prompt.ask in (Ask.LINE, Ask.MARKS, Ask.CHOICE)


def news_of_learners(activity: Activity) -> str:
    """Say what became of the first of its learners who is no longer here. Empty if all are."""
    for learner in activity.learners:
        if news := activity.household.store.what_became_of(learner):
            return news
    return ""
