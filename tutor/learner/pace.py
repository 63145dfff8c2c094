"""How quickly a learner answers facts. It is kept apart from whether they are right."""

from math import exp, log

from tutor.learner.attempt import AWAY_SECONDS
from tutor.learner.filter import Cue, Filter

_TYPICAL = log(4.0)
_DEVIATIONS = {"typing": 0.6, "skill": 0.25, "fact": 0.35}
_NOISE, _CLIP, _DRIFT = 0.4**2, 1.2, 0.05
_QUICK_SECONDS = (4.0, 6.0)


class Pace:
    """One learner's expected time for each fact."""

    def __init__(self) -> None:
        self.filter = Filter(lambda term: (0.0, _DEVIATIONS[term.partition(":")[0]] ** 2))

    @property
    def usual_seconds(self) -> float:
        return exp(_TYPICAL + self.filter.term("typing")[0])

    def is_slow(self, seconds: float) -> bool:
        """Whether one right answer took much longer than this learner's others."""
        return max(_QUICK_SECONDS[1], 2 * self.usual_seconds) < seconds < AWAY_SECONDS

    def is_quick(self, skill: str, fact: str) -> bool:
        """Whether a fact comes quickly, allowing for this learner's typing."""
        tightest, loosest = _QUICK_SECONDS
        limit = min(max(1.25 * self.usual_seconds, tightest), loosest)
        return exp(self.filter.estimate(_cue(skill, fact))[0]) <= limit

    def learn(self, skill: str, fact: str, seconds: float) -> None:
        if not 0 < seconds < AWAY_SECONDS:
            return
        cue = _cue(skill, fact)
        for term, _ in cue.loadings:
            self.filter.drift(term, _DRIFT)
        expected = self.filter.estimate(cue)[0]
        clipped = min(max(log(seconds), expected - _CLIP), expected + _CLIP)
        self.filter.measure(cue, clipped, _NOISE)


def _cue(skill: str, fact: str) -> Cue:
    return Cue(_TYPICAL, (("typing", 1.0), (f"skill:{skill}", 1.0), (f"fact:{fact}", 1.0)))
