"""The next question is not shown until the last answer is safe."""

from collections.abc import Callable

from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask
from tutor.ui.inputs import InputQueue


class SaveGate:
    """Holds back the screen and all input while an answer is being saved."""

    def __init__(self, activity: Activity, inputs: InputQueue) -> None:
        self._activity, self._inputs = activity, inputs
        self._answers_safe = activity.household.answers

    def once_safe(self, go_on: Callable[[], None]) -> None:
        activity, household = self._activity, self._activity.household
        if household.store.is_safe:
            self._answers_safe = household.answers
        asks = activity.prompt.ask in (Ask.LINE, Ask.MARKS, Ask.CHOICE)
        if asks and self._answers_safe != household.answers:
            activity.pause()
            self._inputs.hold(lambda: household.store.is_safe, go_on)
        else:
            go_on()
