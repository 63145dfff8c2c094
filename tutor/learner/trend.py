"""Whether a learner has got better at a skill.

Adaptive practice holds the share answered right nearly flat, so that says nothing. Instead the
first and the latest answers each give an estimate of success on the skill's fixed yardstick.
The running model is not used, because its settling from a cold start would look like learning.
"""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt
from statistics import fmean

from exercises.questions import CrossOff
from exercises.skills import SKILLS
from tutor.learner.attempt import Attempt, Response
from tutor.learner.model.ability import yardstick
from tutor.learner.model.constants import MODEL
from tutor.learner.model.features import number_cues, total_cue
from tutor.learner.model.mastery import topic

_FEWEST_TOTALS, _FEWEST_ROLLS = 30, 12
_MOST_TOTALS, _MOST_ROLLS = 120, 40
_MOST_WEIGHT_FOR_A_FACT = 3.0
_PRIOR_VARIANCE = 4.0
_SURE, _WORTH_SAYING = 2.4, 0.05


@dataclass(frozen=True)
class Trend:
    """Expected success on a skill at the start of a period, and at its end."""

    before: float
    now: float
    direction: str
    """ "improving", "steady" or "slipping"."""


class TrendWindows:
    """The first and the latest of a learner's own answers in one skill: all that a trend needs."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[Attempt] = []
        self.latest: deque[Attempt] = deque(maxlen=_MOST_TOTALS)

    def add(self, attempt: Attempt) -> None:
        if attempt.response.finished and not attempt.response.helped:
            self.count += 1
            self.latest.append(attempt)
            if self.count <= _MOST_TOTALS:
                self.first.append(attempt)


def trend(skill: str, ends: TrendWindows) -> Trend | None:
    """None while there are too few answers, or they are all from one day."""
    rolls = bool(SKILLS[skill].board)
    fewest, most = (_FEWEST_ROLLS, _MOST_ROLLS) if rolls else (_FEWEST_TOTALS, _MOST_TOTALS)
    if ends.count < fewest or ends.first[0].day == ends.latest[-1].day:
        return None
    size = min(2 * ends.count // 5, most)
    windows = ends.first[:size], list(ends.latest)[-size:]
    (early, early_variance), (late, late_variance) = (
        _ability([it.response for it in window]) for window in windows
    )
    before, now = _level(skill, early), _level(skill, late)
    sure = abs(late - early) >= _SURE * sqrt(early_variance + late_variance)
    if not sure or abs(now - before) < _WORTH_SAYING:
        return Trend(before, now, "steady")
    return Trend(before, now, "improving" if now > before else "slipping")


def _ability(responses: Sequence[Response]) -> tuple[float, float]:
    """The shift in log-odds that best explains the responses, and its variance."""
    repeats = Counter(topic(it.question) for it in responses)
    seen: list[tuple[float, float, float]] = []
    for response in responses:
        question = response.question
        if isinstance(question, CrossOff):
            cues, judged = number_cues(question), response.judged
            own = {it.number for it in response.marks if not it.hinted} - set(judged.cancelled)
            weight = min(1.0, MODEL.roll_weight / max(len(cues), 1))
            seen += [(cue.prior, number in own, weight) for number, cue in cues.items()]
        else:
            # Reviews bring one weak fact back often, which must not pass for a general slip.
            weight = min(1.0, _MOST_WEIGHT_FOR_A_FACT / repeats[topic(question)])
            seen.append((total_cue(question).prior, response.unaided, weight))
    shift, information = 0.0, 1.0
    for _ in range(12):
        slope, information = -shift / _PRIOR_VARIANCE, 1 / _PRIOR_VARIANCE
        for prior, right, weight in seen:
            chance = _chance(prior + shift)
            slope += weight * (right - chance)
            information += weight * chance * (1 - chance)
        shift += max(min(slope / information, 1.0), -1.0)
    return shift, 1 / information


def _level(skill: str, shift: float) -> float:
    return fmean(_chance(cue.prior + shift) for cues in yardstick(skill) for cue in cues)


def _chance(logit: float) -> float:
    return 1 / (1 + exp(-logit))
